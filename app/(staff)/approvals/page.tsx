import type { ReactNode } from "react";
import { EndedApprovals } from "@/components/settings/approvals/ended-approvals";
import { DeclinesTable, EvidenceTable } from "@/components/settings/approvals/evidence-table";
import { StandingRule } from "@/components/settings/approvals/standing-rule";
import { Card, Page } from "@/components/ui/page";
import { Empty } from "@/components/ui/states";
import { currentSettings } from "@/lib/desk/settings/read";
import { reasonName } from "@/lib/domain/policy";
import { count } from "@/lib/domain/words";
import { whyRuleNeedsPeople } from "@/lib/refunds/standing-approvals/proof";
import {
  declinesByReason,
  EVIDENCE_DAYS,
  EVIDENCE_DECLINES,
  EVIDENCE_REFUNDS,
  ruleEvidence,
} from "@/lib/views/settings/rule-evidence";
import { standingApprovals } from "@/lib/views/settings/standing-approvals";
import { requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Approvals" };

export default async function ApprovalsPage(): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  const now = desk.clock.now();
  const { policy, version } = await currentSettings(desk.db);
  const rules = await Promise.all(
    policy.rules.map(async (rule) => ({
      rule,
      evidence: await ruleEvidence(desk.db, rule.reason, now),
    })),
  );
  const declines = (await declinesByReason(desk.db, now)).filter(({ reason }) =>
    policy.rules.some((rule) => rule.reason === reason),
  );
  const { live, ended } = await standingApprovals(desk.db, now);
  const provable = rules.filter(({ rule }) => whyRuleNeedsPeople(rule) === null);
  const unprovable = policy.rules.filter(whyRuleNeedsPeople).map(reasonName);
  return (
    <Page
      title="Approvals"
      description="A rule that staff often overrule needs changing. One that they always pass at a glance teaches them to click without reading."
    >
      <Card
        flush
        title="How staff decide"
        description={`The last ${EVIDENCE_DAYS} days, up to ${EVIDENCE_REFUNDS} refunds a rule. Standing approvals are counted apart, below.`}
      >
        {rules.some(({ evidence }) => evidence.requests > 0) ? (
          <EvidenceTable rules={rules} />
        ) : (
          <Empty title="No refunds yet">
            Once staff decide some, this shows how often they overrule each rule and how long they
            look.
          </Empty>
        )}
      </Card>
      {declines.length > 0 && (
        <Card
          flush
          title="When a rule says no"
          description={`The last ${EVIDENCE_DAYS} days, up to ${count(EVIDENCE_DECLINES, "request")}. Staff overrule one by starting a refund from its case.`}
        >
          <DeclinesTable declines={declines} />
        </Card>
      )}
      <Card
        flush
        title="Standing approvals"
        description="A manager may approve ahead, within caps, what one rule finds due on the shop's own records."
      >
        <ul className="divide-y">
          {provable.map(({ rule, evidence }) => (
            <StandingRule
              key={rule.reason}
              rule={rule}
              evidence={evidence}
              settingsVersion={version}
              approval={live.find(({ reason }) => reason === rule.reason)}
            />
          ))}
          {provable.length === 0 && (
            <li className="px-4 py-3">
              Records can prove only lateness, a cancellation or a return, and no rule is for those.
            </li>
          )}
          {unprovable.length > 0 && (
            <li className="px-4 py-3 text-muted">
              These rest on the customer's word, so a person always decides: {unprovable.join(", ")}
              .
            </li>
          )}
        </ul>
      </Card>
      {ended.length > 0 && <EndedApprovals approvals={ended} />}
    </Page>
  );
}
