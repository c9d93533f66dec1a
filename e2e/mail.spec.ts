import { ADMIN, startDeskProcess } from "@/lib/testing/desk-process";
import { hasDovecot, startDovecot } from "@/lib/testing/dovecot";
import { sampleMail } from "@/lib/testing/sample-mail";
import { sampleOrder } from "@/lib/testing/samples";
import { startSmtpServer } from "@/lib/testing/smtp-server";
import { clickUntil, expect, expectAccessible, signInAsAdmin, test } from "./fixtures";

test("a running desk answers its mailbox, and shows mail as text", async ({ page }) => {
  test.skip(!hasDovecot, "Dovecot is not installed.");
  const [dovecot, smtp] = [await startDovecot(), await startSmtpServer({ password: "sample" })];
  const mailbox = await dovecot.newMailbox();
  const desk = await startDeskProcess({ ...ADMIN, ...smtp.env, IMAP_URL: mailbox.url });
  try {
    await desk.api("PUT", "/api/v1/orders/4412", sampleOrder({ id: "4412" }));
    const html = `<p>It says &lt;b&gt;red&lt;/b&gt;.</p><img src="${desk.url}/pixel.gif">`;
    const raw = await sampleMail({ html });
    await mailbox.add(raw);
    await expect.poll(() => smtp.received).toMatchObject([{ subject: "Re: My order" }]);
    const copy = await desk.api("POST", "/api/v1/inbound-mail", String(raw));

    const asked: string[] = [];
    page.on("request", (request) => asked.push(request.url()));
    await signInAsAdmin(page, desk);
    await page.goto(`${desk.url}/conversations/${copy.body.conversation_id}`);
    await expect(page.getByText("Unverified sender")).toBeVisible();
    const whole = page.getByRole("heading", { name: "The whole mail, as text" });
    await clickUntil(page.getByRole("link", { name: "By mail" }), whole);
    await expect(page.getByText("It says <b>red</b>.")).toBeVisible();
    await expectAccessible(page);
    expect([asked.filter((url) => url.includes("pixel")), smtp.received.length]).toEqual([[], 1]);
  } finally {
    await desk.stop();
    await Promise.all([dovecot.destroy(), smtp.close()]);
  }
});
