import { expect, test, vi } from "vitest";
import { issuePass } from "@/lib/access/sessions";
import { shareDesk } from "@/lib/desk/current";
import { MAX_MESSAGE_LENGTH } from "@/lib/domain/message-limit";
import { addOrder } from "@/lib/testing/samples";
import { testDesk } from "@/lib/testing/test-desk";
import { callPerson, sendForm, sendMessage } from "./actions";

// `after` exists only inside a request that Next serves.
vi.mock("@/lib/agent/work-conversation", () => ({ workConversation: async () => {} }));
const sent = vi.hoisted(() => new Headers());
vi.mock("next/headers", () => ({ headers: async () => sent }));

test("over-long and too many messages or forms are refused, and a person can still be called", async () => {
  const desk = await testDesk();
  shareDesk(desk);
  const order = await addOrder(desk);
  const pass = await issuePass(desk, order.customerId);
  expect(
    await sendMessage({ text: "x".repeat(MAX_MESSAGE_LENGTH + 1), request_id: "long" }, pass),
  ).toMatchObject({ kind: "invalid" });
  expect(await sendMessage({ text: "Hello", request_id: "stranger" }, "not a pass")).toMatchObject({
    kind: "unauthenticated",
  });

  const kindsOf = async (
    times: number,
    call: (request_id: string) => Promise<{ ok: boolean; kind?: string }>,
  ) => {
    const kinds = [];
    while (kinds.length < times) kinds.push((await call(String(kinds.length))).kind ?? "ok");
    return kinds.slice(-2);
  };
  const limited = ["ok", "rate_limited"];
  // The over-long message used one of the 30.
  expect(
    await kindsOf(30, (request_id) => sendMessage({ text: "Hello", request_id }, pass)),
  ).toEqual(limited);
  expect(await desk.db.run.count()).toBe(29);
  expect(
    await kindsOf(31, (request_id) =>
      sendForm({ order_id: order.id, reason: "damaged", request_id }, pass),
    ),
  ).toEqual(limited);
  expect(await kindsOf(11, (request_id) => callPerson({ request_id }, pass))).toEqual(limited);
});
