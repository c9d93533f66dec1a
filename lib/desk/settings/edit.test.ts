import { expect, test } from "vitest";
import { must } from "@/lib/domain/result";
import { hasServer, testDesk } from "@/lib/testing/test-desk";
import { editRule, editSettings } from "./edit";
import { currentSettings } from "./read";

const late = { reason: "late", percent: 50, text: "Half back when late." };

test("a form cannot overwrite a newer change to the same value, and is told whose it is", async () => {
  const desk = await testDesk();
  must(await editSettings(desk, desk.admin, { version: 1, patch: { limits: { steps: 12 } } }));
  for (const patch of [{ limits: { steps: 3 } }, { limits: { steps: null } }, { limits: null }]) {
    expect(await editSettings(desk, desk.manager, { version: 1, patch })).toMatchObject({
      code: "stale_version",
      message: expect.stringContaining("admin@example.com changed Limits › Steps to 12"),
    });
  }
  const other = must(
    await editSettings(desk, desk.manager, { version: 1, patch: { limits: { writes: 2 } } }),
  );
  expect(other.limits).toMatchObject({ steps: 12, writes: 2 });
});

test("saving one rule keeps newer changes to the others, and clashes only with its own", async () => {
  const desk = await testDesk();
  must(await editRule(desk, desk.admin, { version: 1, reason: "late", rule: late }));
  must(await editRule(desk, desk.manager, { version: 1, reason: "damaged", rule: null }));
  must(
    await editRule(desk, desk.manager, {
      version: 1,
      reason: "cold",
      rule: { ...late, reason: "cold" },
    }),
  );
  expect(
    await editRule(desk, desk.manager, { version: 1, reason: "late", rule: null }),
  ).toMatchObject({ code: "stale_version" });
  expect(
    await editSettings(desk, desk.manager, { version: 1, patch: { policy: { rules: [] } } }),
  ).toMatchObject({ code: "stale_version" });
  expect(
    await editRule(desk, desk.support, { version: 4, reason: "late", rule: null }),
  ).toMatchObject({ kind: "forbidden" });
  const { rules } = (await currentSettings(desk.db)).policy;
  expect(rules.slice(-2)).toEqual([late, { ...late, reason: "cold" }]);
  expect(rules.map(({ reason }) => reason)).not.toContain("damaged");
});

test.runIf(hasServer)("of several people who save the same value at once, one wins", async () => {
  const desk = await testDesk({ database: "server" });
  const edits = [2, 3, 4, 5].map((steps) =>
    editSettings(desk, desk.manager, { version: 1, patch: { limits: { steps } } }),
  );
  expect((await Promise.all(edits)).filter(({ ok }) => ok)).toHaveLength(1);
});
