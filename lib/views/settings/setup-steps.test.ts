import { expect, test } from "vitest";
import { updateSettings } from "@/lib/desk/settings/update";
import { must } from "@/lib/domain/result";
import { confirmPolicy } from "@/lib/refunds/policy/confirm-policy";
import { addOrder } from "@/lib/testing/samples";
import { type TestDesk, testDesk } from "@/lib/testing/test-desk";
import { modelServer } from "./model-server";
import { setupSteps } from "./setup-steps";

const statuses = async (desk: TestDesk) =>
  Object.values(await setupSteps(desk)).map(({ status }) => status);

test("a new desk has everything to do, and each step follows the desk's real state", async () => {
  const desk = await testDesk();
  expect(await statuses(desk)).toEqual(Array(6).fill("to_do"));
  await addOrder(desk);
  expect(await confirmPolicy(desk, desk.support)).toMatchObject({ kind: "forbidden" });
  must(await confirmPolicy(desk, desk.manager));
  must(
    await updateSettings(desk, desk.admin, {
      mode: "guided",
      widget: { origins: ["https://shop.example.com"] },
    }),
  );
  expect(await statuses(desk)).toEqual(["done", "done", "done", "done", "to_do", "attention"]);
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
    mail: { status: "done" },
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
  expect(steps).toMatchObject({ model: { status: "done" }, mail: { status: "attention" } });
  expect(JSON.stringify([steps, modelServer(desk)])).not.toContain("sample-secret");
});
