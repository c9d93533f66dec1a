"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { giveApproval } from "@/app/(staff)/approvals/actions";
import { readNumber } from "@/components/settings/form/drafts";
import {
  checkFields,
  type FieldErrors,
  focusFirstError,
} from "@/components/settings/form/field-errors";
import { RuleTerms } from "@/components/settings/policy/rule-terms";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Input } from "@/components/ui/fields";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/states";
import { useToast } from "@/components/ui/toast";
import { useAction } from "@/components/ui/use-action";
import type { Rule } from "@/lib/domain/policy";
import { label } from "@/lib/domain/words";
import { standingTerms } from "@/lib/refunds/standing-approvals/terms";
import { CapsRows, NO_CAPS } from "./caps-rows";

interface GiveProps {
  rule: Rule;
  settingsVersion: number;
  /** A sentence on how staff have decided this rule's refunds. */
  record: string;
}

function GiveDialog({
  rule,
  settingsVersion,
  record,
  onClose,
}: GiveProps & { onClose(): void }): ReactNode {
  const [caps, setCaps] = useState([NO_CAPS]);
  const [errors, setErrors] = useState<FieldErrors>({});
  const give = useAction(giveApproval);
  const [router, toast] = [useRouter(), useToast()];
  const submit = async (field: (name: string) => string, form: HTMLFormElement): Promise<void> => {
    const typed = {
      reason: rule.reason,
      settings_version: settingsVersion,
      caps,
      review_every: readNumber(field("review_every")),
    };
    const terms = checkFields(standingTerms, typed, []);
    setErrors(terms.ok ? {} : terms.errors);
    if (!terms.ok) return focusFirstError(form);
    const result = await give.run(terms.value);
    if (result.ok || result.code === "stale_version") router.refresh();
    if (!result.ok) return;
    toast({ text: "The standing approval is on." });
    onClose();
  };
  return (
    <Dialog
      wide
      title={`Standing approval: ${label(rule.reason)}`}
      description="From now on, these refunds are approved in your name, and go on to be paid, with nobody looking first."
      onClose={onClose}
    >
      <p>
        The rule: <RuleTerms rule={rule} />. {record}
      </p>
      <ul className="list-disc pl-5 text-muted">
        <li>
          It covers a refund only when your own records prove the reason, and the order has no other
          refund.
        </li>
        <li>
          Staff still decide anything over a cap, in another currency, cancelled in the chat, or
          needing two approvers.
        </li>
        <li>
          It ends when the rule changes, when you are disabled or lose the manager role, or when any
          manager ends it.
        </li>
      </ul>
      <Form onSubmit={submit}>
        <p className="text-muted">The most that it may approve:</p>
        <CapsRows rows={caps} errors={errors} onChange={setCaps} />
        <Input
          name="review_every"
          label="Review one refund in"
          inputMode="numeric"
          defaultValue="10"
          hint="The first, then one in this many, goes to the inbox after its approval."
          error={errors.review_every}
          className="max-w-sm"
        />
        <Notice tone="bad">{errors.caps ?? give.error}</Notice>
        <Button type="submit" variant="primary" className="self-end" disabled={give.pending}>
          Approve these in my name
        </Button>
      </Form>
    </Dialog>
  );
}

export function GiveApproval(props: GiveProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button
        size="small"
        aria-label={`Give a standing approval for ${label(props.rule.reason)}`}
        onClick={() => setOpen(true)}
      >
        Give a standing approval
      </Button>
      {open && <GiveDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
