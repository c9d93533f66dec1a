import { expect, onTestFinished, test } from "vitest";
import { acceptMessage } from "@/lib/agent/accept-message";
import { workConversation } from "@/lib/agent/work-conversation";
import { must } from "@/lib/domain/result";
import { mailWork } from "@/lib/jobs/mail";
import { startModelServer } from "@/lib/testing/model-server";
import { runJobs } from "@/lib/testing/run-jobs";
import { addOrder, CUSTOMER_EMAIL } from "@/lib/testing/samples";
import { startSmtpServer } from "@/lib/testing/smtp-server";
import { hasServer, testDesk } from "@/lib/testing/test-desk";
import { decideEmail } from "./decide-email";

const DRAFT = {
  subject: "Your kettle",
  body: "To: someone-else@example.com\n\nDescale it monthly.",
};

async function drafted({ withMail = true, database = "embedded" } = {}) {
  const [model, smtp] = [
    await startModelServer([{ calls: [["send_email", DRAFT]] }, { text: "Staff will look." }]),
    await startSmtpServer(),
  ];
  onTestFinished(() => Promise.all([model.close(), smtp.close()]));
  const settings = { mode: "agent", model: { input_per_million: "0", output_per_million: "0" } };
  const desk = await testDesk({ database, settings, env: { ...model.env, ...smtp.env } });
  const { customerId } = await addOrder(desk);
  await workConversation(
    desk,
    must(await acceptMessage(desk, customerId, { text: "Mail me", request_id: "1" }))
      .conversationId,
  );
  const { id } = await desk.db.task.findFirstOrThrow({ where: { kind: "email" } });
  const received = () => runJobs(desk, mailWork).then(() => smtp.received);
  return {
    desk,
    received,
    decide: (staff, send) =>
      decideEmail(withMail ? desk : { ...desk, mail: null }, staff, { case_id: id, send }),
  };
}

test("the model's email goes only after approval, once, and only to the customer on record", async () => {
  const { desk, received, decide } = await drafted({ database: hasServer ? "server" : "embedded" });
  expect(await received()).toEqual([]);
  const answers = await Promise.all([decide(desk.support, true), decide(desk.manager, true)]);
  expect(answers.filter(({ ok }) => !ok)).toMatchObject([{ code: "already_closed" }]);
  expect(await received()).toMatchObject([{ to: [CUSTOMER_EMAIL], subject: DRAFT.subject }]);
  expect(await desk.db.auditEntry.count({ where: { action: "email.approved" } })).toBe(1);
});

test("a discarded email can never be sent", async () => {
  const { desk, received, decide } = await drafted();
  must(await decide(desk.support, false));
  expect(await decide(desk.manager, true)).toMatchObject({ code: "already_closed" });
  expect(await received()).toEqual([]);
});

test("with no mail server the desk says that nothing was sent, and the draft still waits", async () => {
  const { desk, decide } = await drafted({ withMail: false });
  expect(await decide(desk.support, true)).toMatchObject({
    message: expect.stringContaining("no mail server"),
  });
  expect(await desk.db.emailDraft.findFirst()).toMatchObject({ status: "pending" });
  expect(await desk.db.task.count({ where: { kind: "email", closedAt: null } })).toBe(1);
});
