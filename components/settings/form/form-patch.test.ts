import { expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "@/lib/desk/settings/defaults";
import { valueAt } from "@/lib/desk/settings/diff";
import { APPROVAL_FIELDS } from "../approval-fields";
import { LIMIT_FIELDS } from "../limit-fields";
import { MODEL_FIELDS } from "../model-fields";
import { readRuleDraft, toRuleDraft } from "../policy/rule-draft";
import { boxAtFault, toDraft } from "./drafts";
import { formPatch } from "./form-patch";

const fields = [...MODEL_FIELDS, ...LIMIT_FIELDS, ...APPROVAL_FIELDS].flatMap(
  (group) => group.fields,
);
const saved = {
  ...DEFAULT_SETTINGS,
  model: {
    ...DEFAULT_SETTINGS.model,
    extra_parameters: { reasoning: { effort: "low" }, stop: ["a"], user: "12", seed: 12 },
  },
  limits: { ...DEFAULT_SETTINGS.limits, steps: 3, refund_total: { GBP: "10.00", EUR: "20.00" } },
};

test("every limit has a field", () => {
  const covered = new Set(
    LIMIT_FIELDS.flatMap((group) => group.fields.map(({ path }) => path.split(".")[1])),
  );
  expect(covered).toEqual(new Set(Object.keys(DEFAULT_SETTINGS.limits)));
});

test("a form that is saved as it was drawn changes nothing", () => {
  const drafts = Object.fromEntries(
    fields.map((field) => [field.path, toDraft(field, valueAt(saved, field.path.split(".")))]),
  );
  expect(formPatch(saved, fields, drafts)).toEqual({ ok: true, value: {} });
  for (const rule of DEFAULT_SETTINGS.policy.rules)
    expect(readRuleDraft(toRuleDraft(rule), rule)).toStrictEqual({ ok: true, value: rule });
});

test("an empty box restores the default, a removed row is removed, and parameters keep their types", () => {
  const patch = formPatch(saved, fields, {
    "limits.steps": " ",
    "limits.refund_total": [{ name: "gbp", value: "10.00" }],
    "model.extra_parameters": [
      { name: "reasoning.effort", value: "high" },
      { name: "temperature", value: "0.2" },
    ],
  });
  expect(patch).toEqual({
    ok: true,
    value: {
      limits: { steps: null, refund_total: { EUR: null } },
      model: {
        extra_parameters: {
          reasoning: { effort: "high" },
          temperature: 0.2,
          stop: null,
          user: null,
          seed: null,
        },
      },
    },
  });
});

test("each mistake is named at its own field", () => {
  const twice = { name: "GBP", value: "1" };
  const patch = formPatch(saved, fields, {
    "limits.steps": "0",
    "limits.tokens": "1,5",
    "limits.writes": "1.5",
    "limits.cost": "$1",
    "limits.refund_total": [{ name: "JPY", value: "1.5" }],
    "approval.support_limit": [twice, twice],
    "model.extra_parameters": [{ name: "tools", value: "none" }],
  });
  expect(patch).toEqual({
    ok: false,
    errors: {
      "limits.steps": "This must be at least 1.",
      "limits.tokens": "This must be a number, in digits.",
      "limits.writes": "This must be a whole number.",
      "limits.cost": 'This must be an amount, such as "12.50".',
      "limits.refund_total": "Enter an amount in JPY, such as 12.",
      "approval.support_limit": "GBP is listed twice.",
      "model.extra_parameters": "tools is set by the desk.",
    },
  });
});

test("sites are read as people paste them, and a bad one is named", () => {
  const origins = [{ path: "widget.origins", kind: "origins", label: "Sites" }] as const;
  const read = (typed: string) => formPatch(saved, [...origins], { "widget.origins": typed });
  expect(read("https://shop.example.com/cart, https://shop.example.com")).toEqual({
    ok: true,
    value: { widget: { origins: ["https://shop.example.com"] } },
  });
  expect(read("shop.example.com")).toMatchObject({
    errors: { "widget.origins": expect.stringContaining("“shop.example.com” is not a site") },
  });
});

test("a reason keeps the name that was typed, and commas part exclusions", () => {
  const typed = { text: "Refunded.", excluded_items: "gift card, voucher\nsample" };
  const read = (name: string) => readRuleDraft({ ...toRuleDraft(), ...typed, name }, undefined);
  expect(read("Doesn't fit")).toMatchObject({
    value: {
      reason: "doesnt_fit",
      name: "Doesn't fit",
      excluded_items: ["gift card", "voucher", "sample"],
    },
  });
  expect(read("2 größen zu klein")).toMatchObject({ ok: true });
  expect(read("サイズ違い")).toMatchObject({ value: { name: "サイズ違い" } });
  expect(read(" ")).toMatchObject({ errors: { name: "This must be filled in." } });
});

test.each([
  ["GBP", "lots", "value"],
  ["GBP", "", "value"],
  ["pounds", "5", "name"],
  ["", "5", "name"],
  ["eur", "5", "name"],
])("the row “%s” “%s” has its %s box marked, and no other", (name, value, part) => {
  const rows = [
    { name: "EUR", value: "20" },
    { name, value },
  ];
  expect(boxAtFault("amounts", rows)).toEqual({ index: 1, part });
});
