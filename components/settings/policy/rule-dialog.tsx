import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/states";
import { differences } from "@/lib/desk/settings/diff";
import type { RuleChange } from "@/lib/desk/settings/edit";
import type { Rule } from "@/lib/domain/policy";
import { label } from "@/lib/domain/words";
import { type FieldErrors, focusFirstError } from "../form/field-errors";
import { readRuleDraft, toRuleDraft } from "./rule-draft";
import { RuleFields } from "./rule-fields";
import { RuleReview } from "./rule-review";

export interface Policy {
  rules: Rule[];
  version: number;
  /** The reasons that have a standing approval. */
  standing: string[];
}

/** Without an `original`, adds a rule. */
export function RuleDialog({
  policy,
  original,
  onClose,
}: {
  policy: Policy;
  original?: Rule;
  onClose(): void;
}): ReactNode {
  const [draft, setDraft] = useState(() => toRuleDraft(original));
  const [errors, setErrors] = useState<FieldErrors>({});
  const [change, setChange] = useState<RuleChange | null>(null);
  const ruleFor = (reason: string): Rule | undefined =>
    policy.rules.find((rule) => rule.reason === reason);

  const faultsOf = (rule: Rule): FieldErrors => {
    const current = ruleFor(rule.reason);
    if (current && !original) return { reason: "This reason already has a rule." };
    return differences(current, rule).length === 0 ? { form: "Nothing has changed yet." } : {};
  };
  const review = (form: HTMLFormElement): void => {
    const rule = readRuleDraft(draft, original);
    const faults = rule.ok ? faultsOf(rule.value) : rule.errors;
    setErrors(faults);
    if (rule.ok && Object.keys(faults).length === 0)
      setChange({ reason: rule.value.reason, rule: rule.value });
    else focusFirstError(form);
  };

  if (change) {
    return (
      <Dialog wide title={`Review: ${label(change.reason)}`} onClose={onClose}>
        <RuleReview
          change={change}
          current={ruleFor(change.reason)}
          version={policy.version}
          hasStandingApproval={policy.standing.includes(change.reason)}
          onBack={() => setChange(null)}
          onSaved={onClose}
        />
      </Dialog>
    );
  }
  return (
    <Dialog
      wide
      title={original ? `Rule: ${label(original.reason)}` : "New rule"}
      onClose={onClose}
    >
      <Form onSubmit={(_field, form) => review(form)}>
        <RuleFields draft={draft} errors={errors} isNew={!original} onChange={setDraft} />
        <Notice>{errors.form}</Notice>
        <div className="flex flex-wrap justify-end gap-2">
          {original && (
            <Button
              variant="danger"
              className="mr-auto"
              onClick={() => setChange({ reason: original.reason, rule: null })}
            >
              Remove…
            </Button>
          )}
          <Button type="submit" variant="primary">
            Replay past requests
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
