import { expect, test } from "vitest";
import { must } from "@/lib/domain/result";
import { addOrder, CUSTOMER_EMAIL } from "@/lib/testing/samples";
import { testDesk } from "@/lib/testing/test-desk";
import { mailCustomerLink, makeCustomerLink } from "./customer-links";
import { signInByLink } from "./sign-in";

test("a known and an unknown address get the same answers, up to the same limit, and only the known one gets mail", async () => {
  // No worker runs, so nothing connects to it.
  const desk = await testDesk({ env: { SMTP_URL: "smtp://127.0.0.1:2525" } });
  await addOrder(desk);
  const askSixTimes = async (email: string) => {
    const answers = [];
    while (answers.length < 6)
      answers.push(await mailCustomerLink(desk, { email, client: "127.0.0.1" }));
    return answers;
  };
  const known = await askSixTimes(CUSTOMER_EMAIL);
  expect(await askSixTimes("stranger@example.com")).toEqual(known);
  expect(known.map(({ ok }) => ok)).toEqual([true, true, true, true, true, false]);
  expect((await desk.db.mail.findMany()).map(({ to }) => to)).toEqual(
    Array(5).fill(CUSTOMER_EMAIL),
  );
});

test("with no mail server the customer is told so, and staff can make the link, on the record", async () => {
  const desk = await testDesk();
  const { customerId } = await addOrder(desk);
  expect(
    await mailCustomerLink(desk, { email: CUSTOMER_EMAIL, client: "127.0.0.1" }),
  ).toMatchObject({ code: "no_mail_server" });
  const token =
    new URL(must(await makeCustomerLink(desk, desk.support, customerId))).searchParams.get(
      "token",
    ) ?? "";
  expect(must(await signInByLink(desk, token)).id).toBe(customerId);
  expect(await desk.db.auditEntry.findMany({ where: { subjectId: customerId } })).toMatchObject([
    { actorId: desk.support.id },
  ]);

  await desk.db.customer.update({
    where: { id: customerId },
    data: { erasedAt: desk.clock.now() },
  });
  expect(await makeCustomerLink(desk, desk.support, customerId)).toMatchObject({
    kind: "not_found",
  });
});
