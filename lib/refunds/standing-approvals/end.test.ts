import { expect, test } from "vitest";
import { updateStaff } from "@/lib/access/staff/update-staff";
import { DEFAULT_SETTINGS } from "@/lib/desk/settings/defaults";
import { updateSettings } from "@/lib/desk/settings/update";
import { must } from "@/lib/domain/result";
import {
  addLateRefund,
  addStandingApproval,
  ROOMY_CAPS,
  standingOutcome,
} from "@/lib/testing/standing-approvals";
import { type TestDesk, testDesk } from "@/lib/testing/test-desk";
import { applyStandingApprovals } from "./apply";
import { endStandingApproval } from "./end";
import { giveStandingApproval } from "./give";
import { standingTerms } from "./terms";

const terms = { reason: "late", settings_version: 1, caps: [ROOMY_CAPS], review_every: 10 };

async function changeRule(desk: TestDesk, reason: string, change: object) {
  const rules = DEFAULT_SETTINGS.policy.rules.map((rule) =>
    rule.reason === reason ? { ...rule, ...change } : rule,
  );
  return must(await updateSettings(desk, desk.admin, { policy: { rules } })).version;
}

async function stillApproves(desk: TestDesk) {
  const refund = await addLateRefund(desk);
  await applyStandingApprovals(desk);
  return (await standingOutcome(desk, refund)) === "approved";
}

test("it ends when its manager is disabled or demoted, even if that is put back at once", async () => {
  const desk = await testDesk();
  const { id } = desk.manager;
  for (const change of [{ disabled: true }, { role: "support" as const }]) {
    await addStandingApproval(desk);
    must(await updateStaff(desk, desk.admin, { id, role: "admin" }));
    expect(await stillApproves(desk)).toBe(true);
    must(await updateStaff(desk, desk.admin, { id, ...change }));
    must(await updateStaff(desk, desk.admin, { id, role: "manager", disabled: false }));
    expect(await stillApproves(desk)).toBe(false);
  }
  expect(await desk.db.alert.count({ where: { kind: "standing_approval_ended" } })).toBe(2);
  expect(await desk.db.auditEntry.count({ where: { action: "standing_approval.ended" } })).toBe(2);
});

test("it ends when its rule changes, even if that is put back at once, and outlives other changes", async () => {
  const desk = await testDesk();
  await addStandingApproval(desk);
  await changeRule(desk, "damaged", { percent: 90 });
  expect(await stillApproves(desk)).toBe(true);
  await changeRule(desk, "late", { percent: 90 });
  await changeRule(desk, "late", {});
  expect(await stillApproves(desk)).toBe(false);
  expect(await desk.db.standingApproval.findMany()).toMatchObject([
    { endedWhy: "admin@example.com changed the rule" },
  ]);
});

test("only managers give and end one, and a rule has one at a time", async () => {
  const desk = await testDesk();
  expect(await giveStandingApproval(desk, desk.support, terms)).toMatchObject({
    kind: "forbidden",
  });
  const id = await addStandingApproval(desk);
  expect(await giveStandingApproval(desk, desk.admin, terms)).toMatchObject({
    code: "already_given",
  });
  expect(await endStandingApproval(desk, desk.support, { id })).toMatchObject({
    kind: "forbidden",
  });
  must(await endStandingApproval(desk, desk.admin, { id }));
  expect(await stillApproves(desk)).toBe(false);
});

test("none is given for a customer's word, for a rule that changed unseen, or without every cap", async () => {
  const desk = await testDesk();
  const give = (change: object) =>
    giveStandingApproval(desk, desk.manager, { ...terms, ...change });
  let settings_version = await changeRule(desk, "damaged", { requires_return: true });
  expect(await give({ reason: "damaged", settings_version })).toMatchObject({
    code: "needs_people",
  });
  settings_version = await changeRule(desk, "changed_mind", { requires_return: false });
  expect(await give({ reason: "changed_mind", settings_version })).toMatchObject({
    code: "needs_people",
  });
  expect(await give({ reason: "unheard_of" })).toMatchObject({ code: "no_rule" });
  await changeRule(desk, "late", { percent: 100 });
  expect(await give({ settings_version })).toMatchObject({ code: "stale_version" });
  for (const caps of [
    [],
    [ROOMY_CAPS, ROOMY_CAPS],
    ...["", "0", "1.001"].map((day) => [{ ...ROOMY_CAPS, day }]),
  ]) {
    expect(standingTerms.safeParse({ ...terms, caps }).success).toBe(false);
  }
  expect(await desk.db.standingApproval.count()).toBe(0);
});
