import { expect, test } from "vitest";
import { MINUTE_MS } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { testDesk } from "@/lib/testing/test-desk";
import { customerOfSession, sealSession, staffOfSession } from "./sessions";
import { signInByIdentity, signInByPassword, signInToDemo } from "./sign-in";
import { updateStaff } from "./staff/update-staff";

const password = "a sample password";
const withPassword = () => testDesk({ env: { ADMIN_PASSWORD: password } });
const signIn = (desk, given = {}) =>
  signInByPassword(desk, { email: "admin@example.com", password, client: "one", ...given });

test("a wrong password, an unknown address and an account with no password get the same answer", async () => {
  const desk = await withPassword();
  const wrong = await signIn(desk, { password: "wrong" });
  expect(wrong).toMatchObject({ code: "wrong_password" });
  expect(await signIn(desk, { email: "nobody@example.com" })).toEqual(wrong);
  expect(await signIn(desk, { email: desk.support.email, password: "" })).toEqual(wrong);
  expect(must(await signIn(desk, { email: " Admin@Example.com " })).id).toBe(desk.admin.id);
});

test("eight wrong passwords from any addresses close an account for a quarter of an hour", async () => {
  const desk = await withPassword();
  const answers = await Promise.all(
    Array.from({ length: 12 }, (_, index) =>
      signIn(desk, { password: "wrong", client: `${index}` }),
    ),
  );
  expect(answers.filter(({ code }) => code === "wrong_password")).toHaveLength(8);
  expect(await signIn(desk)).toMatchObject({ kind: "rate_limited" });
  desk.clock.advance(15 * MINUTE_MS);
  expect((await signIn(desk)).ok).toBe(true);
});

test("one address may fail a hundred times over all accounts, and its good sign-ins do not count", async () => {
  const desk = await withPassword();
  must(await signIn(desk));
  expect(await desk.db.throttle.findMany()).toMatchObject([{ count: 0 }]);
  await desk.db.throttle.updateMany({ data: { count: 100 } });
  expect(await signIn(desk)).toMatchObject({ kind: "rate_limited" });
  expect((await signIn(desk, { client: "another" })).ok).toBe(true);
});

test("a session has the role of the moment, ends on disabling, and does not come back", async () => {
  const desk = await testDesk();
  const { id } = desk.manager;
  const session = await sealSession(desk, { kind: "staff", id, version: 1 });
  must(await updateStaff(desk, desk.admin, { id, role: "support" }));
  expect(await staffOfSession(desk, session)).toMatchObject({ role: "support" });
  must(await updateStaff(desk, desk.admin, { id, disabled: true }));
  expect(await staffOfSession(desk, session)).toBeNull();
  must(await updateStaff(desk, desk.admin, { id, disabled: false }));
  expect(await staffOfSession(desk, session)).toBeNull();
});

test("a session of another kind, or of another desk, is no session", async () => {
  const desk = await testDesk();
  const claims = { kind: "staff", id: desk.admin.id, version: 1 };
  expect(
    await staffOfSession(desk, await sealSession(desk, { ...claims, kind: "customer" })),
  ).toBeNull();
  expect(
    await staffOfSession(desk, await sealSession({ ...desk, secret: "another" }, claims)),
  ).toBeNull();
  expect(await customerOfSession(desk, "not a session")).toBeNull();
});

test("single sign-on lets in only enabled staff with a verified address", async () => {
  const desk = await testDesk();
  const { email, id } = desk.support;
  expect(
    must(await signInByIdentity(desk, { email: email.toUpperCase(), email_verified: true })).id,
  ).toBe(id);
  for (const email_verified of [false, "false", undefined]) {
    expect(await signInByIdentity(desk, { email, email_verified })).toMatchObject({
      code: "email_unverified",
    });
  }
  expect(
    await signInByIdentity(desk, { email: "nobody@example.com", email_verified: true }),
  ).toMatchObject({ code: "not_staff" });
  must(await updateStaff(desk, desk.admin, { id, disabled: true }));
  expect(await signInByIdentity(desk, { email, email_verified: true })).toMatchObject({
    code: "not_staff",
  });
});

test("a real desk has no one-click sign-in", async () => {
  const desk = await testDesk();
  expect(await signInToDemo(desk, "staff", desk.admin.email)).toMatchObject({
    code: "not_in_demo",
  });
});
