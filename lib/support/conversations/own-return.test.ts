import { expect, test } from "vitest";
import { updateSettings } from "@/lib/desk/settings/update";
import { must } from "@/lib/domain/result";
import { ENGLISH, speak } from "@/lib/domain/saying";
import { attachPhoto } from "@/lib/support/attachments/attach-photo";
import { SAMPLE_PHOTO } from "@/lib/testing/sample-photo";
import { testDesk } from "@/lib/testing/test-desk";
import { startReturn, takeReturns } from "@/lib/testing/three-item-return";
import { refundCards } from "@/lib/views/chat/cards";
import { slipOf } from "@/lib/views/chat/slip";
import { chooseEnding } from "./own-ending";
import { withdrawRequest } from "./own-request";
import { reportPosting } from "./own-return";

async function twoCustomers() {
  const desk = await testDesk();
  await takeReturns(desk, { return_postage: { GBP: "3.00" } });
  const own = await startReturn(desk, {});
  const other = await startReturn(desk, { customer: { email: "other@example.com" } });
  const card = async () =>
    (await refundCards(desk.db, await own.refunds(), desk.clock.now(), ENGLISH))[0];
  return { desk, own, other, card };
}

test("a customer adds tracking or proof to their own return only, and only while it is awaited", async () => {
  const { desk, own, other, card } = await twoCustomers();
  const { customerId, returnId: return_id } = own.refund;
  const report = (more, who = customerId) => reportPosting(desk, who, { return_id, ...more });
  const photoOf = async ({ refund }) => {
    const request = { request_id: refund.id, conversation_id: refund.conversationId };
    return must(await attachPhoto(desk, refund.customerId, request, SAMPLE_PHOTO)).seq;
  };
  const refused = [
    await report({ tracking: "AB123456" }, other.refund.customerId),
    await report({ tracking: "<B>" }),
    await report({ photo_seq: await photoOf(other) }),
    await report({}),
  ];
  expect(refused.map(({ code }) => code)).toEqual([
    "return_not_found",
    ...Array(3).fill("bad_tracking"),
  ]);
  must(await report({ tracking: "AB123456" }));
  must(await report({ photo_seq: await photoOf(own) }));
  expect((await card()).sending).toMatchObject({ tracking: "AB123456", hasProof: true });

  const { slipKey } = await desk.db.return.findUniqueOrThrow({ where: { id: return_id } });
  expect(JSON.stringify((await slipOf(desk, slipKey)).contents)).toContain("Kettle");
  must(await own.receive(["1"]));
  expect((await report({ tracking: "CD123456" })).code).toBe("not_awaited");
  expect((await withdrawRequest(desk, customerId, own.refund.id)).code).toBe("not_yours_to_change");
  expect([(await slipOf(desk, slipKey)).contents, await slipOf(desk, "\0")]).toEqual([null, null]);
});

test("the card shows the sum before and after, and a click is the consent to credit", async () => {
  const { desk, own, other, card } = await twoCustomers();
  const sum = "£50.00, less £3.00 (Return postage), comes to £47.00.";
  expect(speak((await card()).sending.says, ENGLISH)).toContain(sum);
  const { id: refund_id, customerId } = own.refund;
  const choose = (wish, who = customerId) => chooseEnding(desk, who, { refund_id, wish });
  expect((await choose("store_credit")).code).toBe("not_offered");
  must(await updateSettings(desk, desk.admin, { returns: { offer_store_credit: true } }));
  expect((await choose("store_credit", other.refund.customerId)).kind).toBe("not_found");
  must(await choose("store_credit"));
  must(await choose(null));
  expect((await own.decide("settleAs", { as: "store_credit" })).code).toBe("needs_consent");
  must(await choose("store_credit"));
  must(await own.decide("settleAs", { as: "store_credit" }));
  const { ending, says, loweredFrom } = await card();
  expect(speak([...ending.says, ...says], ENGLISH)).toMatch(
    /^We have given you £47.00 of store credit/,
  );
  expect([speak(says, ENGLISH), loweredFrom]).toEqual([sum, null]);
});
