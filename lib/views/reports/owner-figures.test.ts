import { describe, expect, test } from "vitest";
import { DESK } from "@/lib/domain/actor";
import { HOUR_MS, later, MINUTE_MS } from "@/lib/domain/clock";
import { dayIn } from "@/lib/domain/days";
import { daysEnding } from "@/lib/domain/period";
import { must } from "@/lib/domain/result";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { markPaid } from "@/lib/refunds/mark-paid";
import { moveRefund } from "@/lib/refunds/move-refund";
import { addRun } from "@/lib/testing/sample-runs";
import { addOrder, addRefund } from "@/lib/testing/samples";
import { hasServer, testDesk } from "@/lib/testing/test-desk";
import { handOver } from "@/lib/threads/hand-over";
import { postMessage } from "@/lib/threads/post-message";
import { closeTask } from "@/lib/threads/tasks";
import { queuePage, queueQuery } from "../inbox/queue";
import { contactRows, contactsQuery } from "./contact-rows";
import { ownerFigures } from "./owner-figures";
import { foldTallies } from "./tallies/fold-tallies";

const lastDays = (desk) => ownerFigures(desk.db, daysEnding(dayIn(desk.clock.now(), "UTC"), 10));
const shown = (figures) => figures.map(({ name, value, note }) => `${name}: ${value} (${note})`);

/** How many rows a figure's link lists, over all pages. */
async function listed(desk, { href }) {
  const { pathname, searchParams } = new URL(href, "http://desk");
  let rows = 0;
  let cursor = undefined as string | undefined;
  do {
    const query = { ...Object.fromEntries(searchParams), cursor };
    const page = await (pathname === "/inbox"
      ? queuePage(desk, desk.support, queueQuery.parse({ ...query, limit: 1 }))
      : contactRows(desk.db, contactsQuery.parse(query)));
    rows += page.data.length;
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
  return rows;
}

async function expectListsToAgree(desk, figures) {
  for (const figure of figures) {
    const said = Number(/\d+/.exec(figure.note)?.[0] ?? figure.value);
    expect(await listed(desk, figure), figure.name).toBe(said);
  }
}

async function pay(desk, order, request = {}, changes = {}) {
  const { id } = await addRefund(desk, order, request);
  await desk.db.refund.update({ where: { id }, data: changes });
  must(await approveRefund(desk, desk.manager, { refund_id: id, version: 1 }));
  desk.clock.advance(2 * HOUR_MS);
  return must(await markPaid(desk, desk.manager, { refund_id: id, reference: `bank-${id}` }));
}

const lines = (...names) => ({
  lines: names.map((name, at) => ({ id: `${at + 1}`, name, quantity: 1, unit_price: "10.00" })),
  paid: `${names.length * 10}.00`,
});
const line = (line_id) => ({ items: [{ line_id, quantity: 1 }] });

describe.each(hasServer ? ["embedded", "server"] : ["embedded"])(
  "on the %s database",
  (database) => {
    test("a contact is settled only when it is answered, no person wrote and nothing waits", async () => {
      const desk = await testDesk({ database });
      const now = desk.clock.now();
      const contact = async (answers, run = {}) => {
        const { conversationId, customerId } = await addRun(desk, { createdAt: now, ...run });
        for (const [author, minutes] of Object.entries(answers)) {
          const createdAt = later(now, minutes * MINUTE_MS);
          await postMessage(desk.db, { conversationId, author, text: "Hello", createdAt });
        }
        return { conversationId, customerId, summary: "Asked", openedAt: now };
      };
      await contact({});
      await contact({ assistant: 5, customer: 6 });
      await contact({ assistant: 1 }, { scripted: true });
      await handOver(desk.db, await contact({ desk: 0, staff: 40 }));
      await handOver(desk.db, await contact({ desk: 0, staff: 40 }));
      const waiting = await contact({ desk: 0 });
      await handOver(desk.db, waiting);

      const [real, demo] = await lastDays(desk);
      expect(shown(real.service)).toEqual([
        "Contacts: 5 (by chat or form)",
        "Settled without a person’s reply: 20% (1 contact of 5)",
        "Time to first answer: 40 minutes (median of 3 contacts)",
        "Time to a person’s reply: 40 minutes (median of 2 contacts)",
        "Time to payment: None (of 0 cases)",
      ]);
      expect([real.demo, demo.demo, demo.service[0].value]).toEqual([false, true, "1"]);
      await expectListsToAgree(desk, [...real.service, ...demo.service]);

      const closing = { kind: "handoff", outcome: "done", closedById: null, closedAt: now };
      await closeTask(desk.db, { ...closing, subjectId: waiting.conversationId });
      expect((await lastDays(desk))[0].service[1].value).toBe("20%");
      const asked = await contact({ desk: 0 });
      const origin = { actor: DESK, source: "guided", conversationId: asked.conversationId };
      const { id } = await addRefund(desk, await addOrder(desk), { origin });
      must(await approveRefund(desk, desk.manager, { refund_id: id, version: 1 }));
      expect((await lastDays(desk))[0].service[1].note).toBe("1 contact of 6");
      must(await markPaid(desk, desk.manager, { refund_id: id, reference: "bank-1" }));
      await foldTallies(desk.db);
      expect((await lastDays(desk))[0].service[1].note).toBe("2 contacts of 6");

      await desk.db.order.updateMany({ data: { provider: "demo" } });
      await contact({});
      expect((await lastDays(desk))[1].service[0].value).toBe("2");
    });

    test("rates count a case once, follow a changed order and a reversal, and open their cases", async () => {
      const desk = await testDesk({ database });
      const mug = 'Mug\n"XL" = 50%';
      const both = await addOrder(desk, lines("Kettle", mug, "Kettle"));
      await addRefund(desk, both, line("2"));
      await pay(desk, both, line("1"));
      await pay(desk, both, line("3"));
      await pay(
        desk,
        await addOrder(desk, lines(mug)),
        {},
        { reason: "goodwill", goodwillReason: "price_drop" },
      );
      await addOrder(desk, { id: "changed", ...lines(mug) });
      await addOrder(desk, { id: "changed", ...lines("Kettle") });
      const { id } = await pay(desk, await addOrder(desk, lines("Kettle")));
      expect((await lastDays(desk))[0].refundRate.value).toBe("75%");
      await desk.db.$transaction(async (tx) =>
        moveRefund(desk, tx, await tx.refund.findUniqueOrThrow({ where: { id } }), {
          to: "failed",
          actor: DESK,
        }),
      );

      const [{ service, refundRate, reasons, products, goodwill }] = await lastDays(desk);
      expect(shown([service[4], refundRate, ...products, ...goodwill])).toEqual([
        "Time to payment: 120 minutes (median of 2 cases)",
        "Refund rate: 50% (2 cases, 4 orders)",
        "Kettle: 33.3% (1 case, 3 orders)",
        'Mug "XL" = 50%: 50% (1 case, 2 orders)',
        "Price drop: £10.00 (1 case)",
      ]);
      expect(shown(reasons).sort()).toEqual([
        "Damaged: 25% (1 case, 4 orders)",
        "Goodwill: 25% (1 case, 4 orders)",
      ]);
      await expectListsToAgree(desk, [
        service[4],
        refundRate,
        ...reasons,
        ...products,
        ...goodwill,
      ]);
      expect(await listed(desk, { href: "/inbox?q=paid:2026-13-45..2026-13-46" })).toBe(0);
    });

    test("a contact and an order count on the shop's day, and a long list pages whole", async () => {
      const desk = await testDesk({ database, settings: { shop: { time_zone: "Asia/Kolkata" } } });
      const createdAt = new Date("2026-03-01T20:00:00Z");
      for (let made = 0; made < 52; made++) await addRun(desk, { createdAt });
      await addOrder(desk, { placed_at: createdAt.toISOString() });
      const on = async (day) => (await ownerFigures(desk.db, { from: day, to: day }))[0];
      expect((await on("2026-03-01")).service[0].value).toBe("0");
      const { service, refundRate } = await on("2026-03-02");
      expect([await listed(desk, service[0]), refundRate.note]).toEqual([52, "0 cases, 1 order"]);
    });
  },
);
