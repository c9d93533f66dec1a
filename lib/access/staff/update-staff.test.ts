import { expect, test } from "vitest";
import { staffOfToken } from "@/lib/access/tokens";
import { must } from "@/lib/domain/result";
import { addStaff } from "@/lib/testing/samples";
import { hasServer, testDesk } from "@/lib/testing/test-desk";
import { accessHistory, listTokens } from "@/lib/views/settings/staff";
import { createToken, revokeToken } from "./api-tokens";
import { createStaff } from "./create-staff";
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
  const form = { id, role: "manager", disabled: false, seen: { role: "support", disabled: false } };
  must(await updateStaff(desk, desk.admin, { id, disabled: true }));
  expect(await updateStaff(desk, desk.admin, form)).toMatchObject({ code: "stale_version" });
  expect(await desk.db.staff.findUnique({ where: { id } })).toMatchObject({
    role: "support",
    disabled: true,
  });
  must(await updateStaff(desk, desk.admin, { ...form, seen: { role: "support", disabled: true } }));
});
