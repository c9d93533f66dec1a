import type { z } from "zod";
import { audit } from "@/lib/db/audit";
import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { DEFAULT_SETTINGS } from "@/lib/desk/settings/defaults";
import { differences } from "@/lib/desk/settings/diff";
import { editSettings } from "@/lib/desk/settings/edit";
import { currentSettings, type VersionedSettings } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import { hasRole, needsRole, type StaffActor } from "@/lib/domain/actor";
import type { Rule } from "@/lib/domain/policy";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { BUSINESS_KINDS, BUSINESSES, type BusinessKind, type shopInput } from "./businesses";

/** Steps that a shop finishes by leaving a setting as it is, so only the audit log knows. */
const CHOICES = {
  policy: { subjectId: "policy", action: "policy.confirmed" },
  chat_link: { subjectId: "chat", action: "chat.link_chosen" },
  chat_snippet: { subjectId: "chat", action: "chat.snippet_pasted" },
};

export type Choice = keyof typeof CHOICES;

export async function recordChoice(
  desk: Desk,
  staff: StaffActor,
  choice: Choice,
): Promise<Result<null>> {
  if (!hasRole(staff, "manager")) return needsRole("manager");
  const detail = { settings_version: (await currentSettings(desk.db)).version };
  await audit(desk.db, { at: desk.clock.now(), actor: staff, ...CHOICES[choice], detail });
  return ok(null);
}

export async function isChosen(tx: Tx, choice: Choice): Promise<boolean> {
  return (await tx.auditEntry.count({ where: CHOICES[choice] })) > 0;
}

function hasRules({ policy }: Settings, rules: Rule[]): boolean {
  return differences(policy.rules, rules).length === 0;
}

/** The kind of business whose starting rules the desk has, unedited. */
export function businessOf(settings: Settings): BusinessKind | undefined {
  return BUSINESS_KINDS.find((kind) => hasRules(settings, BUSINESSES[kind].rules));
}

/** False while the desk runs on default rules that nobody has agreed to. */
export async function policyIsChosen(tx: Tx, settings: Settings): Promise<boolean> {
  return !hasRules(settings, DEFAULT_SETTINGS.policy.rules) || isChosen(tx, "policy");
}

/** Whether someone has edited or kept these rules, or refunds have been asked for under them. */
export async function policyIsInUse(tx: Tx, settings: Settings): Promise<boolean> {
  if (await tx.refund.findFirst({ select: { id: true } })) return true;
  if (await tx.standingApproval.findFirst({ where: { endedAt: null } })) return true;
  return !businessOf(settings) && policyIsChosen(tx, settings);
}

/** Saves the shop's name, and the rules that fit its business, as one new version. */
export async function describeShop(
  desk: Desk,
  staff: StaffActor,
  { version, name, business, replace, own_words }: z.infer<typeof shopInput>,
): Promise<Result<VersionedSettings>> {
  if (!hasRole(staff, "manager")) return needsRole("manager");
  const settings = await currentSettings(desk.db);
  const rules = business === "other" ? null : BUSINESSES[business].rules;
  if (rules && !replace && !hasRules(settings, rules) && (await policyIsInUse(desk.db, settings))) {
    const message =
      "Nothing was saved. The desk already has rules of yours: agree to replace them, or keep them.";
    return refuse("conflict", "policy_in_use", message);
  }
  const patch = {
    shop: { name },
    ...(own_words !== undefined && { model: { own_words } }),
    ...(rules && { policy: { rules } }),
  };
  return editSettings(desk, staff, { version, patch });
}
