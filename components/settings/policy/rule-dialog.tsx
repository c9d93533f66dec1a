import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Form, Submit } from "@/components/ui/forms/form";
import { useDeskForm } from "@/components/ui/forms/use-desk-form";
import type { Language } from "@/lib/desk/languages";
import { differences } from "@/lib/desk/settings/diff";
import { type RuleChange, ruleChange } from "@/lib/desk/settings/schema";
import { type Rule, reasonName } from "@/lib/domain/policy";
import { ok } from "@/lib/domain/result";
import { readRuleDraft, toRuleDraft } from "./rule-draft";
import { RuleFields } from "./rule-fields";
import { RuleReview } from "./rule-review";
import { RuleTranslations } from "./rule-translations";

export interface Policy {
  rules: Rule[];
  version: number;
  /** The reasons that have a standing approval. */
  standing: string[];
  languages: Language[];
}

interface RuleDialogProps {
  policy: Policy;
  /** Without one, it adds a rule. */
  original?: Rule;
  onClose(): void;
}

export function RuleDialog({ policy, original, onClose }: RuleDialogProps): ReactNode {
  const [change, setChange] = useState<RuleChange | null>(null);
  const [openedVersion] = useState(policy.version);
  const ruleFor = (reason: string): Rule | undefined =>
    policy.rules.find((rule) => rule.reason === reason);
  const form = useDeskForm({
    values: toRuleDraft(original, policy.languages),
    schema: ruleChange,
    toInput(typed, { complain }) {
      const rule = readRuleDraft(typed, original);
      if (!rule.ok) {
        for (const [field, message] of Object.entries(rule.errors))
          complain(field === "reason" ? "name" : field, message);
        return;
      }
      const current = ruleFor(rule.value.reason);
      if (current && !original) complain("name", "This reason already has a rule.");
      else if (differences(current, rule.value).length === 0)
        complain("form", "Nothing has changed yet.");
      return { reason: rule.value.reason, rule: rule.value };
    },
    // Only the review saves.
    action: async (wanted: RuleChange) => ok(wanted),
    afterSave: "keep",
    onSaved: setChange,
  });

  if (change) {
    return (
      <Dialog
        wide
        title={`Review: ${reasonName(change.rule ?? original ?? change)}`}
        onClose={form.closing(onClose)}
      >
        <RuleReview
          change={change}
          current={ruleFor(change.reason)}
          openedVersion={openedVersion}
          version={policy.version}
          hasStandingApproval={policy.standing.includes(change.reason)}
          onBack={() => setChange(null)}
          onSaved={onClose}
        />
      </Dialog>
    );
  }
  const remove = original && (
    <Button
      variant="danger"
      className="mr-auto"
      onClick={() => setChange({ reason: original.reason, rule: null })}
    >
      Remove…
    </Button>
  );
  return (
    <Dialog
      wide
      title={original ? `Rule: ${reasonName(original)}` : "New rule"}
      onClose={form.closing(onClose)}
    >
      <Form form={form}>
        <RuleFields form={form} />
        <RuleTranslations form={form} languages={policy.languages} />
        <Submit form={form} others={remove} className="justify-end">
          Replay past requests
        </Submit>
      </Form>
    </Dialog>
  );
}
