import { useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { replayChange, saveRule } from "@/app/(staff)/settings/policy/actions";
import { Button } from "@/components/ui/button";
import { Loading, Notice } from "@/components/ui/states";
import { useToast } from "@/components/ui/toast";
import { useAction } from "@/components/ui/use-action";
import { differences } from "@/lib/desk/settings/diff";
import type { RuleChange } from "@/lib/desk/settings/schema";
import type { Rule } from "@/lib/domain/policy";
import { DifferenceList } from "../history/difference-list";
import { ReplayReport } from "./replay-report";
import { RuleTerms } from "./rule-terms";

interface RuleReviewProps {
  change: RuleChange;
  current: Rule | undefined;
  /** The save names this one, until the person has been told of a newer. */
  openedVersion: number;
  version: number;
  hasStandingApproval: boolean;
  onBack(): void;
  onSaved(): void;
}

function WhatChanges({
  before,
  after,
}: {
  before: Rule | undefined;
  after: Rule | null;
}): ReactNode {
  if (!after) return <p>Customers will no longer get a refund for this reason.</p>;
  if (!before) {
    return (
      <p>
        “{after.text}” <RuleTerms rule={after} />
      </p>
    );
  }
  const changed = differences(before, after);
  const sameWording =
    before.text === after.text &&
    changed.some((difference) => typeof (difference.before ?? difference.after) === "number");
  return (
    <>
      <DifferenceList differences={changed} />
      <Notice tone="warn">
        {sameWording &&
          `The figures changed, but not the wording. Check that it is still true: “${after.text}”`}
      </Notice>
    </>
  );
}

/** A rule can be saved only once its replay is on screen. */
export function RuleReview({
  change,
  current,
  openedVersion,
  version,
  hasStandingApproval,
  onBack,
  onSaved,
}: RuleReviewProps): ReactNode {
  const { run: askReplay } = useAction(replayChange);
  const { data: replay } = useQuery({
    queryKey: ["replay", change, version],
    queryFn: () => askReplay(change),
    gcTime: 0,
    refetchOnWindowFocus: false,
  });
  const save = useAction(saveRule);
  const [router, toast] = [useRouter(), useToast()];
  const confirm = async (): Promise<void> => {
    const result = await save.run({ ...change, version: save.error ? version : openedVersion });
    // After a clash too, so that the review is drawn again against the other person's rule.
    if (result.ok || result.code === "stale_version") router.refresh();
    if (!result.ok) return;
    toast({ text: change.rule ? "The rule is saved." : "The rule is removed." });
    onSaved();
  };
  return (
    <>
      <WhatChanges before={current} after={change.rule} />
      {!replay && <Loading what="Replaying past requests" />}
      {replay &&
        (replay.ok ? (
          <ReplayReport {...replay.value} />
        ) : (
          <Notice tone="bad">{replay.message}</Notice>
        ))}
      <Notice tone="warn">
        {hasStandingApproval &&
          "This ends the rule's standing approval. A manager can give it again."}
      </Notice>
      <Notice tone="bad">{save.error}</Notice>
      <div className="flex justify-end gap-2">
        <Button autoFocus onClick={onBack}>
          Back
        </Button>
        <Button
          variant={change.rule ? "primary" : "danger"}
          disabled={!replay?.ok || save.pending}
          onClick={confirm}
        >
          {change.rule ? "Save the rule" : "Remove the rule"}
        </Button>
      </div>
    </>
  );
}
