import { expect, onTestFinished, test } from "vitest";
import { currentSettings } from "@/lib/desk/settings/read";
import { updateSettings } from "@/lib/desk/settings/update";
import { must } from "@/lib/domain/result";
import { recordChoice } from "@/lib/operations/setup/choices";
import { testMailServer, testModelServer } from "@/lib/operations/setup/service-tests";
import { startModelServer } from "@/lib/testing/model-server";
import { addOrder } from "@/lib/testing/samples";
import { startSmtpServer } from "@/lib/testing/smtp-server";
import { type TestDesk, testDesk } from "@/lib/testing/test-desk";
import { modelServer } from "./model-server";
import { lacksNeededSteps, setupSteps } from "./setup-steps";

const statuses = async (desk: TestDesk) =>
  Object.values(await setupSteps(desk)).map(({ status }) => status);

test("a new desk has everything to do, and each step follows the desk's real state", async () => {
  const desk = await testDesk();
  expect(await statuses(desk)).toEqual(Array(7).fill("to_do"));
  await addOrder(desk);
  expect(await recordChoice(desk, desk.support, "policy")).toMatchObject({ kind: "forbidden" });
  must(await recordChoice(desk, desk.manager, "policy"));
  must(
    await updateSettings(desk, desk.admin, {
      mode: "guided",
      shop: { name: "Sample Shop" },
      widget: { origins: ["https://shop.example.com"] },
    }),
  );
  expect(await statuses(desk)).toEqual([
    "done",
    "done",
    "done",
    "done",
    "done",
    "to_do",
    "attention",
  ]);
  await addOrder(desk, { payment: { provider: "stripe", reference: "pi_1" } });
  expect((await setupSteps(desk)).payouts).toMatchObject({
    status: "attention",
    summary: expect.stringContaining("no Stripe key"),
  });
});

test("a model without a price and a mail that failed need attention, and no key is shown", async () => {
  const env = {
    PUBLIC_URL: "https://refunds.example.com",
    SMTP_URL: "smtp://user:sample-secret@127.0.0.1:1",
    OPENAI_BASE_URL: "http://user:sample-secret@127.0.0.1:1/sample-secret/v1?key=sample-secret",
    OPENAI_API_KEY: "sample-secret",
    OPENAI_MODEL: "sample-model",
  };
  const desk = await testDesk({ env });
  expect(await setupSteps(desk)).toMatchObject({
    model: { status: "attention" },
    mail: { status: "to_do" },
  });
  must(
    await updateSettings(desk, desk.manager, {
      model: { input_per_million: "0", output_per_million: "0" },
    }),
  );
  const mail = {
    id: "mail_1",
    key: "sample",
    to: "a@example.com",
    subject: "Sample",
    text: "Sample",
    createdAt: desk.clock.now(),
  };
  await desk.db.mail.create({ data: { ...mail, lastError: "Refused." } });
  const steps = await setupSteps(desk);
  expect(steps).toMatchObject({ model: { status: "to_do" }, mail: { status: "attention" } });
  expect(JSON.stringify([steps, modelServer(desk)])).not.toContain("sample-secret");
});

test("mail is done once a test mail is taken, and then a shop that only links to the chat is too", async () => {
  const smtp = await startSmtpServer();
  const desk = await testDesk({ env: { ...smtp.env, PUBLIC_URL: "https://refunds.example.com" } });
  must(await recordChoice(desk, desk.manager, "chat_link"));
  expect(await setupSteps(desk)).toMatchObject({
    mail: { status: "to_do" },
    chat: { status: "attention" },
  });
  must(await testMailServer(desk, desk.manager));
  expect(smtp.received).toMatchObject([{ to: [desk.manager.email] }]);
  expect(await setupSteps(desk)).toMatchObject({
    mail: { status: "done" },
    chat: { status: "done" },
  });
  const changed = { ...desk, config: { ...desk.config, MAIL_FROM: "other@example.com" } };
  expect((await setupSteps(changed)).mail.status).toBe("to_do");
  await smtp.close();
  expect(await testMailServer(desk, desk.manager)).toMatchObject({ code: "connection_failed" });
  expect((await setupSteps(desk)).mail.status).toBe("attention");
});

test("the model is done only while its latest test passed, with today's settings", async () => {
  let callsTools = false;
  const server = await startModelServer(({ messages }) =>
    callsTools && messages.at(-1).role === "user"
      ? { calls: [["get_order", { order_id: "1001" }]] }
      : { text: "It has shipped." },
  );
  onTestFinished(server.close);
  const desk = await testDesk({
    env: server.env,
    settings: { model: { input_per_million: "0", output_per_million: "0" } },
  });
  const status = async () => (await setupSteps(desk)).model.status;
  await testModelServer(desk, desk.manager);
  expect(await status()).toBe("attention");
  callsTools = true;
  await testModelServer(desk, desk.manager);
  expect(await status()).toBe("done");
  must(await updateSettings(desk, desk.manager, { model: { extra_parameters: { seed: 1 } } }));
  expect(await status()).toBe("to_do");
});

test("the banner stays until the shop has a name, orders and a policy", async () => {
  const desk = await testDesk();
  for (const step of [
    () => updateSettings(desk, desk.admin, { shop: { name: "Sample Shop" } }),
    () => recordChoice(desk, desk.manager, "policy"),
    () => addOrder(desk),
  ]) {
    expect(await lacksNeededSteps(desk, await currentSettings(desk.db))).toBe(true);
    await step();
  }
  expect(await lacksNeededSteps(desk, await currentSettings(desk.db))).toBe(false);
});
