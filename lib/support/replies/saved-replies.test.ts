import { expect, test } from "vitest";
import { firstMessageInput, savedReplyInput } from "@/lib/domain/input/support-tools";
import { fillBlanks } from "@/lib/domain/reply-blanks";
import { must } from "@/lib/domain/result";
import { addOrder, addRefund } from "@/lib/testing/samples";
import { testDesk } from "@/lib/testing/test-desk";
import { runCommand } from "../cases/door";
import { deleteReply, savedReplies, saveReply } from "./saved-replies";

const REPLY = { title: "On its way", text: "{name}, {amount} for order {order} is on its way." };

test("only managers keep replies, and an edit of an older version is refused", async () => {
  const desk = await testDesk();
  expect(await saveReply(desk, desk.support, REPLY)).toMatchObject({ kind: "forbidden" });
  const saved = must(await saveReply(desk, desk.manager, REPLY));
  must(await saveReply(desk, desk.manager, REPLY));
  expect(await saveReply(desk, desk.manager, { ...REPLY, text: "Other" })).toMatchObject({
    code: "title_taken",
  });
  must(await saveReply(desk, desk.manager, { ...saved, text: "First" }));
  expect(await saveReply(desk, desk.admin, { ...saved, text: "Second" })).toMatchObject({
    code: "stale_version",
  });
  expect(await deleteReply(desk, desk.support, saved)).toMatchObject({ kind: "forbidden" });
  expect(await savedReplies(desk.db)).toMatchObject([{ text: "First" }]);
  must(await deleteReply(desk, desk.manager, saved));
  expect(await savedReplies(desk.db)).toEqual([]);
});

test.each(["{Name}", "{{name}}", "{tracking}", "{name"])(
  "%s is no blank, and is not saved",
  (text) => {
    expect(savedReplyInput.safeParse({ ...REPLY, text }).success).toBe(false);
  },
);

test("blanks are filled with the values as they are", () => {
  expect(fillBlanks(REPLY.text, { name: "$& Co", amount: "$1.00", order: "#7" })).toBe(
    "$& Co, $1.00 for order #7 is on its way.",
  );
});

test("a blank that could not be filled is never sent", async () => {
  const desk = await testDesk();
  const { id: refund_id } = await addRefund(desk, await addOrder(desk));
  const { id: case_id } = await desk.db.case.findFirstOrThrow();
  const text = fillBlanks(REPLY.text, { name: null, amount: "£1.00", order: "7" });
  const refused = { message: expect.stringContaining("{name}") };
  for (const name of ["write", "ask", "replyAndClose"] as const)
    expect(await runCommand(desk, desk.manager, name, { case_id, text })).toMatchObject(refused);
  expect(
    await runCommand(desk, desk.manager, "approve", { refund_id, version: 1, message: text }),
  ).toMatchObject(refused);
  expect(firstMessageInput.safeParse({ customer_id: "1", request_id: "1", text }).success).toBe(
    false,
  );
  expect(await desk.db.message.count()).toBe(0);
});
