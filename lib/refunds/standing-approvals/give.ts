import { audit } from "@/lib/db/audit";
import { newId } from "@/lib/db/ids";
import type { Desk } from "@/lib/desk/desk";
import { changesSince, touchesRule } from "@/lib/desk/settings/edit";
import { currentSettings } from "@/lib/desk/settings/read";
import { hasRole, needsRole, type StaffActor } from "@/lib/domain/actor";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { whyRuleNeedsPeople } from "./proof";
import type { StandingTerms } from "./terms";

export async function giveStandingApproval(
  desk: Desk,
  manager: StaffActor,
  terms: StandingTerms,
): Promise<Result<{ id: string }>> {
  if (!hasRole(manager, "manager")) return needsRole("manager");
  const { reason, caps, review_every: reviewEvery } = terms;
  return desk.db.$transaction(async (tx) => {
    const settings = await currentSettings(tx);
    const rule = settings.policy.rules.find((kept) => kept.reason === reason);
    if (!rule) return refuse("not_found", "no_rule", `The policy has no rule for "${reason}".`);
    const change = (await changesSince(tx, terms.settings_version)).findLast((found) =>
      touchesRule(found, reason),
    );
    if (change)
      return refuse(
        "conflict",
        "stale_version",
        `${change.author} changed this rule after you opened the page. Read it again.`,
      );
    const needsPeople = whyRuleNeedsPeople(rule);
    if (needsPeople) return refuse("invalid", "needs_people", needsPeople);

    const [id, at] = [newId("sta"), desk.clock.now()];
    const { count } = await tx.standingApproval.createMany({
      data: [
        {
          id,
          reason,
          caps,
          reviewEvery,
          settingsVersion: settings.version,
          managerId: manager.id,
          givenAt: at,
        },
      ],
      skipDuplicates: true,
    });
    if (count === 0)
      return refuse(
        "conflict",
        "already_given",
        "This rule already has a standing approval. End that one first.",
      );
    const detail = { reason, caps, review_every: reviewEvery, settings_version: settings.version };
    await audit(tx, {
      at,
      actor: manager,
      action: "standing_approval.given",
      subjectId: id,
      detail,
    });
    return ok({ id });
  });
}
