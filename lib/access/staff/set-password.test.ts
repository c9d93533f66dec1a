import { expect, test } from "vitest";
import { createLink } from "@/lib/access/links";
import { sealSession, staffOfSession } from "@/lib/access/sessions";
import { PER_ACCOUNT, signInByPassword } from "@/lib/access/sign-in";
import { throttle } from "@/lib/access/throttle";
import { DAY_MS, HOUR_MS } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { CONNECTED } from "@/lib/testing/lived-in-desk";
import { testDesk } from "@/lib/testing/test-desk";
import { inviteStaff } from "./create-staff";
import { issuePasswordLink, requestPasswordReset } from "./password-link";
import { recoverAdmin } from "./recover-admin";
import { setPassword } from "./set-password";
import { updateStaff } from "./update-staff";

const password = "a new sample password";
const person = { email: "new@example.com", name: "Sample Newcomer", role: "support" };
const use = (desk, text) => setPassword(desk, { token: /token=(\S+)/.exec(text)[1], password });
const signIn = (desk, email) => signInByPassword(desk, { email, password, client: "one" });

test("an invitation is mailed, makes no token, and works once", async () => {
  const desk = await testDesk(CONNECTED);
  expect(await inviteStaff(desk, desk.manager, person)).toMatchObject({ kind: "forbidden" });
  expect(must(await inviteStaff(desk, desk.admin, person)).mailQueued).toBe(true);
  expect(await inviteStaff(desk, desk.admin, person)).toMatchObject({ code: "email_taken" });
  const { text } = await desk.db.mail.findFirstOrThrow({ where: { to: person.email } });
  expect(
    (await Promise.all([use(desk, text), use(desk, text)])).filter(({ ok }) => ok),
  ).toHaveLength(1);
  expect((await signIn(desk, person.email)).ok).toBe(true);
  expect(await desk.db.apiToken.count()).toBe(0);
});

test("with no mail server the admin gets a link to pass on, and nobody is told that mail went", async () => {
  const desk = await testDesk();
  expect(must(await inviteStaff(desk, desk.admin, person))).toMatchObject({
    mailQueued: false,
    link: expect.stringContaining("/sign-in/password?token="),
  });
  expect(await requestPasswordReset(desk, { email: person.email, client: "one" })).toMatchObject({
    code: "no_mail",
  });
});

test("a link dies when it is old, replaced, for another purpose, or its person was disabled", async () => {
  const desk = await testDesk();
  const { id } = desk.support;
  const issue = async () => must(await issuePasswordLink(desk, desk.admin, id)).link;
  const [replaced, old] = [await issue(), await issue()];
  expect(await use(desk, replaced)).toMatchObject({ code: "bad_link" });
  desk.clock.advance(3 * DAY_MS);
  expect(await use(desk, old)).toMatchObject({ code: "bad_link" });
  expect(await use(desk, await createLink(desk, desk.db, "customer_sign_in", id))).toMatchObject({
    code: "bad_link",
  });
  const beforeDisabling = await issue();
  must(await updateStaff(desk, desk.admin, { id, disabled: true }));
  must(await updateStaff(desk, desk.admin, { id, disabled: false }));
  expect(await use(desk, beforeDisabling)).toMatchObject({ code: "bad_link" });
  expect(await issuePasswordLink(desk, desk.manager, desk.admin.id)).toMatchObject({
    kind: "forbidden",
  });
});

test("a reset answers alike for anyone, mails only staff, and cannot flood a mailbox", async () => {
  const desk = await testDesk(CONNECTED);
  const askFourTimes = async (email) => {
    const answers = [];
    for (const client of "abcd") answers.push(await requestPasswordReset(desk, { email, client }));
    return answers;
  };
  expect(await askFourTimes(desk.support.email)).toEqual(await askFourTimes("nobody@example.com"));
  const mails = await desk.db.mail.findMany();
  expect(mails.map(({ to }) => to)).toEqual(Array(3).fill(desk.support.email));
  desk.clock.advance(HOUR_MS);
  expect(await use(desk, mails[0].text)).toMatchObject({ code: "bad_link" });
});

test("a locked-out admin gets back in, and their old sessions and links end", async () => {
  const desk = await testDesk();
  const { id, email } = desk.admin;
  const session = await sealSession(desk, { kind: "staff", id, version: 1 });
  for (let tries = 0; tries < PER_ACCOUNT.most; tries++) await throttle(desk, PER_ACCOUNT, email);
  expect(await recoverAdmin(desk, desk.manager.email)).toMatchObject({
    message: expect.stringContaining(`use ${email}`),
  });
  const [first, second] = [
    must(await recoverAdmin(desk, email)),
    must(await recoverAdmin(desk, email)),
  ];
  must(await use(desk, second));
  expect((await signIn(desk, email)).ok).toBe(true);
  expect(await staffOfSession(desk, session)).toBeNull();
  expect(await use(desk, first)).toMatchObject({ code: "bad_link" });
});
