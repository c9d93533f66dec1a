import { describe, expect, test } from "vitest";
import { must } from "@/lib/domain/result";
import { eraseCustomer } from "@/lib/operations/privacy/erase-customer";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { rejectRefund } from "@/lib/refunds/reject-refund";
import { addOrder, addRefund, addStaff, askRefund } from "@/lib/testing/samples";
import { hasServer, testDesk } from "@/lib/testing/test-desk";
import { handOver } from "@/lib/threads/hand-over";
import { postMessage } from "@/lib/threads/post-message";
import { queuePage } from "./queue";
import { MAX_MATCHES } from "./search";

async function orderIds(desk, query) {
  const ids = [];
  let cursor = "";
  do {
    const page = await queuePage(desk, desk.support, { limit: 1, cursor, ...query });
    ids.push(...page.data.map(({ orderId }) => orderId));
    cursor = page.next_cursor;
  } while (cursor);
  return ids;
}

async function say(desk, { id, customerId }, text) {
  const createdAt = desk.clock.now();
  const conversationId = `con_${id}`;
  await desk.db.conversation.create({
    data: { id: conversationId, customerId, title: "", createdAt },
  });
  await postMessage(desk.db, { conversationId, author: "customer", text, createdAt });
  return { conversationId, customerId, orderId: id, summary: "Asked", openedAt: createdAt };
}

describe.each(hasServer ? ["embedded", "server"] : ["embedded"])(
  "on the %s database",
  (database) => {
    test("a case is found by name, postcode, message and note, until the customer is erased", async () => {
      const desk = await testDesk({ database });
      const customer = { email: "first@example.com", name: "Première O'Buyer" };
      const order = await addOrder(desk, { id: "wanted", customer });
      await desk.db.order.update({ where: { id: order.id }, data: { postcode: "SW1A 1AA" } });
      const { conversationId } = await say(desk, order, "The spout is cracked, sadly.");
      const origin = {
        actor: desk.support,
        source: "guided",
        conversationId,
        customerWords: "Dented",
      };
      const refund = await addRefund(desk, order, { origin });
      await addRefund(desk, await addOrder(desk, { id: "other" }));
      const { customerId } = order;
      await desk.db.staffNote.create({
        data: {
          id: "note",
          customerId,
          staffId: desk.support.id,
          text: "Rang twice",
          createdAt: new Date(),
        },
      });
      const searches = [
        "première",
        "o'buyer PREMIère",
        "sw1a1aa",
        "SW1A 1AA",
        "cracked spout",
        "dented",
        "rang",
      ];
      for (const q of searches) expect(await orderIds(desk, { q }), q).toEqual(["wanted"]);
      for (const q of ["cracked lid", "SW1A", "-", "\\"])
        expect(await orderIds(desk, { q }), q).toEqual([]);

      must(
        await rejectRefund(desk, desk.support, { refund_id: refund.id, version: 1, note: "No" }),
      );
      must(await eraseCustomer(desk, await addStaff(desk, "admin", "Eraser"), customer.email));
      for (const q of [...searches, "removed"]) expect(await orderIds(desk, { q }), q).toEqual([]);
    });

    test("a common word finds its case behind any number of chats that have none", async () => {
      const desk = await testDesk({ database });
      const order = await addOrder(desk, { id: "wanted" });
      const { conversationId } = await say(desk, { ...order, id: "chat" }, "kettle");
      const chatter = { conversationId, author: "customer", text: "kettle", createdAt: new Date() };
      await desk.db.message.createMany({ data: Array(MAX_MATCHES).fill(chatter) });
      await handOver(desk.db, await say(desk, order, "My kettle"));
      await desk.db.message.createMany({ data: Array(5 * MAX_MATCHES).fill(chatter) });
      expect(await orderIds(desk, { q: "kettle" })).toEqual(["wanted"]);
    });

    test("a filter lists a case once for any open task of its kind, however pressing", async () => {
      const desk = await testDesk({ database });
      const busy = await addOrder(desk, { id: "busy" });
      await askRefund(desk, busy, { reason: "bored" });
      await askRefund(desk, await addOrder(desk, { id: "plain" }), { reason: "bored" });
      await askRefund(desk, busy, { reason: "tired" });
      const { id } = await addRefund(desk, busy);
      must(await approveRefund(desk, desk.manager, { refund_id: id, version: 1 }));
      await handOver(desk.db, await say(desk, busy, "Hello?"));
      expect(await orderIds(desk, { view: "declined" })).toEqual(["busy", "plain"]);
      for (const view of ["to_pay", "handed_over", "waiting"])
        expect(await orderIds(desk, { view }), view).toEqual(["busy"]);
      expect(await orderIds(desk, { view: "failed" })).toEqual([]);
    });
  },
);
