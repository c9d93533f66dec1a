import { expect, test } from "vitest";
import { staffOfToken } from "@/lib/access/tokens";
import { must } from "@/lib/domain/result";
import { CONNECTED } from "@/lib/testing/lived-in-desk";
import { addStaff } from "@/lib/testing/samples";
import { hasServer, testDesk } from "@/lib/testing/test-desk";
import { accessHistory, listStaff, listTokens } from "@/lib/views/settings/staff";
import { createToken, revokeToken } from "./api-tokens";
import { createStaff, inviteStaff } from "./create-staff";
import { greetAdmin } from "./greet-admin";
import { staffOfLink } from "./set-password";
import { updateStaff } from "./update-staff";

test("the last admin can be neither demoted nor disabled, and only an admin changes anyone", async () => {
  const desk = await testDesk();
  const { id } = desk.admin;
  expect(await updateStaff(desk, desk.admin, { id, role: "manager" })).toMatchObject({
    code: "last_admin",
  });
  expect(await updateStaff(desk, desk.admin, { id, disabled: true })).toMatchObject({
    code: "last_admin",
  });
  expect(
    await updateStaff(desk, desk.manager, { id: desk.manager.id, role: "admin" }),
  ).toMatchObject({ kind: "forbidden" });
});

test.runIf(hasServer)("two admins who demote each other at once leave one", async () => {
  const desk = await testDesk({ database: "server" });
  const other = await addStaff(desk, "admin", "Sample Second");
  for (let round = 0; round < 5; round++) {
    await desk.db.staff.updateMany({
      where: { id: { in: [desk.admin.id, other.id] } },
      data: { role: "admin" },
    });
    await Promise.all([
      updateStaff(desk, desk.admin, { id: other.id, role: "support" }),
      updateStaff(desk, other, { id: desk.admin.id, role: "support" }),
    ]);
    expect(await desk.db.staff.count({ where: { role: "admin" } })).toBe(1);
  }
});

test("a token is stored only as a hash, follows its owner's role, and stops with them", async () => {
  const desk = await testDesk();
  const person = { email: "new@example.com", name: "Sample Program", role: "manager" };
  const { id, api_token: token } = must(await createStaff(desk, desk.admin, person));
  expect(JSON.stringify(await desk.db.apiToken.findMany())).not.toContain(token);
  must(await updateStaff(desk, desk.admin, { id, role: "support" }));
  expect(await staffOfToken(desk.db, token)).toMatchObject({ id, role: "support" });
  must(await updateStaff(desk, desk.admin, { id, disabled: true }));
  expect(await staffOfToken(desk.db, token)).toBeNull();
  const history = await accessHistory(desk, "staff", [{ id, name: person.name }]);
  expect(history.map(({ change }) => change)).toEqual([
    "Disabled",
    "Role: manager → support",
    "Added as manager",
  ]);
});

test("a manager sees and revokes only their own tokens, and an admin anyone's", async () => {
  const desk = await testDesk();
  const managers = must(await createToken(desk, desk.manager, { name: "Manager's" }));
  const admins = must(await createToken(desk, desk.admin, { name: "Admin's" }));
  const [adminRow, managerRow] = (await listTokens(desk, desk.admin)).data;
  expect((await listTokens(desk, desk.manager)).data).toEqual([managerRow]);
  expect(await revokeToken(desk, desk.manager, adminRow.id)).toMatchObject({ kind: "not_found" });
  must(await revokeToken(desk, desk.admin, managerRow.id));
  expect(await staffOfToken(desk.db, managers)).toBeNull();
  expect(await staffOfToken(desk.db, admins)).toEqual(desk.admin);
});

test("a stale form cannot enable someone whom a colleague has disabled", async () => {
  const desk = await testDesk();
  const { id } = desk.support;
  const seen = { ...desk.support, disabled: false };
  const form = { id, role: "manager", disabled: false, seen };
  must(await updateStaff(desk, desk.admin, { id, disabled: true }));
  expect(await updateStaff(desk, desk.admin, form)).toMatchObject({ code: "stale_version" });
  expect(await desk.db.staff.findUnique({ where: { id } })).toMatchObject({
    role: "support",
    disabled: true,
  });
  must(await updateStaff(desk, desk.admin, { ...form, seen: { ...seen, disabled: true } }));
});

const program = { email: "feed@example.com", name: "Sample Feed", role: "admin" };
const invited = { email: "typo@example.com", name: "Sample Newcomer", role: "admin" };

test("an admin steps down only once another can get in, such as a program with a new token", async () => {
  const desk = await testDesk();
  const stepDown = () => updateStaff(desk, desk.admin, { id: desk.admin.id, role: "support" });
  must(await inviteStaff(desk, desk.admin, invited));
  const { id } = must(await createStaff(desk, desk.admin, program));
  must(await revokeToken(desk, desk.admin, (await listTokens(desk, desk.admin)).data[0].id));
  expect(await stepDown()).toMatchObject({ code: "last_admin" });
  expect((await listStaff(desk)).data.filter(({ isProgram }) => isProgram)).toMatchObject([
    { id, hasToken: false },
  ]);
  const token = must(await createToken(desk, desk.admin, { name: "Second", programId: id }));
  expect(await staffOfToken(desk.db, token)).toMatchObject({ id });
  must(await stepDown());
});

test("only an admin makes a program's token, and nobody a colleague's", async () => {
  const desk = await testDesk();
  const { id } = must(await createStaff(desk, desk.admin, program));
  const tokenFor = (programId, staff = desk.admin) =>
    createToken(desk, staff, { name: "New", programId });
  expect(await tokenFor(id, desk.manager)).toMatchObject({ kind: "forbidden" });
  expect(await tokenFor(desk.manager.id)).toMatchObject({ code: "not_a_program" });
  must(await updateStaff(desk, desk.admin, { id, disabled: true }));
  expect(await tokenFor(id)).toMatchObject({ code: "staff_disabled" });
});

test("correcting an address ends the invitation that went to the wrong one", async () => {
  const desk = await testDesk(CONNECTED);
  const { link } = must(await inviteStaff(desk, desk.admin, invited));
  const { id } = await desk.db.staff.findUniqueOrThrow({ where: { email: invited.email } });
  expect(await updateStaff(desk, desk.admin, { id, email: desk.support.email })).toMatchObject({
    code: "email_taken",
  });
  must(
    await updateStaff(desk, desk.admin, { id, email: "right@example.com", name: "Sample Right" }),
  );
  expect(await staffOfLink(desk, new URL(link).searchParams.get("token"))).toBeNull();
  expect(await desk.db.mail.count()).toBe(0);
  expect(await desk.db.staff.findUnique({ where: { id } })).toMatchObject({
    email: "right@example.com",
    sessionVersion: 2,
  });
  const [latest] = await accessHistory(desk, "staff", [{ id, name: "" }]);
  expect(latest.change).toBe(
    "Name: Sample Newcomer → Sample Right. Email: typo@example.com → right@example.com",
  );
});

test("a start follows a corrected ADMIN_EMAIL only while the desk's one admin has done nothing", async () => {
  const desk = await testDesk();
  const { id } = desk.admin;
  const startAs = (ADMIN_EMAIL) => greetAdmin({ ...desk, config: { ...desk.config, ADMIN_EMAIL } });
  expect(await startAs("right@example.com")).toContain("is nobody's address");
  await desk.db.staff.deleteMany({ where: { id: { not: id } } });
  expect(await startAs("right@example.com")).toContain("/sign-in/password?token=");
  must(await createToken(desk, desk.admin, { name: "First act" }));
  expect(await startAs("other@example.com")).toContain("is nobody's address");
  expect(await desk.db.staff.findMany()).toMatchObject([{ id, email: "right@example.com" }]);
});
