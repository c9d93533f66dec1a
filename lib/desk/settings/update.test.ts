import { expect, test } from "vitest";
import { must } from "@/lib/domain/result";
import { hasServer, testDesk } from "@/lib/testing/test-desk";
import { settingsHistory } from "@/lib/views/settings/settings-history";
import { DEFAULT_SETTINGS } from "./defaults";
import { currentSettings, settingsAt } from "./read";
import { updateSettings } from "./update";

test("a patch changes what it names and keeps the rest, and null restores a default", async () => {
  const desk = await testDesk();
  const patch = async (body: object) => must(await updateSettings(desk, desk.manager, body));
  await patch({
    limits: { steps: 3, tokens: 900, refund_total: { GBP: "150.00" } },
    model: { currency: " eur", input_per_million: "0.4" },
  });
  const merged = await patch({ limits: { steps: null, refund_total: { EUR: "5" } } });
  expect(merged.limits).toEqual({
    ...DEFAULT_SETTINGS.limits,
    tokens: 900,
    refund_total: { GBP: "150.00", EUR: "5" },
  });
  expect(merged.model).toMatchObject({ currency: "EUR", input_per_million: "0.4" });
  expect((await patch({ limits: { refund_total: { GBP: null } } })).limits.refund_total).toEqual({
    EUR: "5",
  });
  expect(await patch({ limits: null, model: null })).toEqual({
    ...DEFAULT_SETTINGS,
    version: 5,
    author: desk.manager.email,
  });
});

test("each change is a version with its author and an audit row, and a patch that changes nothing is not", async () => {
  const desk = await testDesk();
  const saved = must(await updateSettings(desk, desk.manager, { mode: "agent" }));
  expect(must(await updateSettings(desk, desk.admin, saved))).toMatchObject({
    version: 2,
    author: desk.manager.email,
  });
  expect((await settingsAt(desk.db, 1)).mode).toBe("auto");
  expect(
    await desk.db.auditEntry.findMany({ where: { action: "settings.changed" } }),
  ).toMatchObject([{ actorId: desk.manager.id, detail: { sections: ["mode"] } }]);
});

test("a bad patch names its field and saves nothing", async () => {
  const desk = await testDesk();
  const rule = { reason: "late", percent: 10, text: "Sample." };
  const cases: [unknown, string][] = [
    [{ mode: "agent", limits: { steps: 0 } }, "limits.steps"],
    [{ limits: { stepz: 4 } }, "stepz"],
    [{ limits: { cost: 0.5 } }, "limits.cost"],
    [{ approval: { support_limit: { JPY: "1.5" } } }, "support_limit.JPY"],
    [{ approval: { support_limit: { pounds: "1" } } }, "currency code"],
    [{ model: { extra_parameters: { max_tokens: 9 } } }, "is set by the desk"],
    [{ policy: { rules: [{ ...rule, percent: 101 }] } }, "rules.0.percent"],
    [{ policy: { rules: [rule, rule] } }, "only one rule"],
    [JSON.parse('{"__proto__": {"mode": "agent"}, "constructor": 1}'), "constructor"],
    [[], "JSON object"],
  ];
  for (const [patch, named] of cases) {
    expect(await updateSettings(desk, desk.manager, patch)).toMatchObject({
      kind: "invalid",
      message: expect.stringContaining(named),
    });
  }
  expect(await currentSettings(desk.db)).toMatchObject({ version: 1, mode: "auto" });
});

test("support changes nothing, and only an admin changes where data goes", async () => {
  const desk = await testDesk();
  expect(await updateSettings(desk, desk.support, { mode: "agent" })).toMatchObject({
    kind: "forbidden",
  });
  const patches = [
    { widget: { origins: ["https://shop.example.com"] } },
    { webhooks: { allow_private: true } },
    { retention: { transcript_days: 9 } },
  ];
  for (const patch of patches) {
    expect(await updateSettings(desk, desk.manager, patch)).toMatchObject({ kind: "forbidden" });
    expect(must(await updateSettings(desk, desk.admin, patch))).toMatchObject(patch);
  }
  expect(await updateSettings(desk, desk.manager, { retention: null })).toMatchObject({
    kind: "forbidden",
  });
});

test("the history says what each version changed, across its pages", async () => {
  const desk = await testDesk();
  for (let steps = 11; steps <= 31; steps++)
    must(await updateSettings(desk, desk.manager, { limits: { steps } }));
  const rules = DEFAULT_SETTINGS.policy.rules.map((rule) =>
    rule.reason === "late" ? { ...rule, percent: 50 } : rule,
  );
  must(await updateSettings(desk, desk.admin, { policy: { rules } }));
  const first = await settingsHistory(desk.db);
  expect(first.data[0]).toMatchObject({
    author: desk.admin.email,
    differences: [{ path: ["policy", "late", "percent"], before: 20, after: 50 }],
  });
  expect(first.data.at(-1)?.differences).toEqual([
    { path: ["limits", "steps"], before: 12, after: 13 },
  ]);
  const second = await settingsHistory(desk.db, first.next_cursor ?? "");
  expect(second).toMatchObject({
    data: [{ version: 3 }, { version: 2 }, { version: 1, differences: [] }],
    next_cursor: null,
  });
});

test.runIf(hasServer)("patches sent at once each get a version, and none is lost", async () => {
  const desk = await testDesk({ database: "server" });
  const limits = { steps: 21, tokens: 22, writes: 23, retries: 24, refunds: 25 };
  await Promise.all(
    Object.entries(limits).map(([key, value]) =>
      updateSettings(desk, desk.manager, { limits: { [key]: value } }),
    ),
  );
  expect(await currentSettings(desk.db)).toMatchObject({ version: 6, limits });
});
