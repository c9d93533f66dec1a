import { expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "@/lib/desk/settings/defaults";
import { currentSettings, settingsAt } from "@/lib/desk/settings/read";
import { updateSettings } from "@/lib/desk/settings/update";
import { must } from "@/lib/domain/result";
import { addOrder, addRefund } from "@/lib/testing/samples";
import { testDesk } from "@/lib/testing/test-desk";
import { BUSINESS_KINDS } from "./businesses";
import { businessOf, describeShop } from "./choices";

const form = { version: 1, name: "Sample Shop", business: "goods", replace: false };

test("each kind of business starts from its own rules, in a new version, and only food can be late", async () => {
  const desk = await testDesk();
  expect(await describeShop(desk, desk.support, form)).toMatchObject({ kind: "forbidden" });
  for (const [at, business] of BUSINESS_KINDS.entries()) {
    const saved = must(
      await describeShop(desk, desk.manager, { ...form, business, version: at + 1 }),
    );
    expect(saved).toMatchObject({ version: at + 2, shop: { name: "Sample Shop" } });
    expect(businessOf(saved)).toBe(business);
    expect(saved.policy.rules.some(({ reason }) => reason === "late")).toBe(business === "food");
  }
  expect((await settingsAt(desk.db, 1)).policy).toEqual(DEFAULT_SETTINGS.policy);
});

test("edited rules are replaced only by someone who saw them and agreed", async () => {
  const desk = await testDesk();
  const policy = { rules: [{ reason: "damaged", percent: 50, text: "Half back." }] };
  must(await updateSettings(desk, desk.admin, { policy }));
  const save = (change: object) => describeShop(desk, desk.manager, { ...form, ...change });
  expect(await save({ version: 2 })).toMatchObject({ code: "policy_in_use" });
  expect(await save({ replace: true })).toMatchObject({ code: "stale_version" });
  must(await save({ version: 2, business: "other" }));
  expect(await currentSettings(desk.db)).toMatchObject({ policy, shop: { name: "Sample Shop" } });
  expect(businessOf(must(await save({ version: 3, replace: true })))).toBe("goods");
});

test("a desk that already takes refunds under the default rules is asked first too", async () => {
  const desk = await testDesk();
  await addRefund(desk, await addOrder(desk));
  expect(await describeShop(desk, desk.manager, form)).toMatchObject({ code: "policy_in_use" });
});
