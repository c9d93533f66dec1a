"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useController } from "react-hook-form";
import { giveApproval } from "@/app/(staff)/approvals/actions";
import { readNumber } from "@/components/settings/form/drafts";
import { RuleTerms } from "@/components/settings/policy/rule-terms";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Input } from "@/components/ui/fields";
import { Form, Submit } from "@/components/ui/forms/form";
import { useDeskForm } from "@/components/ui/forms/use-desk-form";
import { Notice } from "@/components/ui/states";
import { useToast } from "@/components/ui/toast";
import { type Rule, reasonName } from "@/lib/domain/policy";
import { type StandingTerms, standingTerms } from "@/lib/refunds/standing-approvals/terms";
import { CapsRows, NO_CAPS, readCaps } from "./caps-rows";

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
  const [router, toast] = [useRouter(), useToast()];
  const form = useDeskForm({
    values: { caps: [NO_CAPS], review_every: "10" },
    schema: standingTerms,
    toInput(typed, { complain }) {
      const rows = typed.caps.map(readCaps);
      if (rows.some(({ ok }) => !ok)) complain("caps", "Correct the marked caps.");
      return {
        reason: rule.reason,
        settings_version: settingsVersion,
        caps: rows.flatMap((row) => (row.ok ? row.value : [])),
        review_every: readNumber(typed.review_every),
      };
    },
    async action(terms: StandingTerms) {
      const result = await giveApproval(terms);
      // The dialog then shows the changed rule, for the manager to read again.
      if (!result.ok && result.code === "stale_version") router.refresh();
      return result;
    },
    onSaved() {
      toast({ text: "The standing approval is on." });
      onClose();
    },
  });
  const caps = useController({ control: form.control, name: "caps" });
  return (
    <Dialog
      wide
      title={`Standing approval: ${reasonName(rule)}`}
      description="From now on, these refunds are approved in your name, and go on to be paid, with nobody looking first."
      onClose={form.closing(onClose)}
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
      <Form form={form}>
        <p className="text-muted">The most that it may approve:</p>
        <CapsRows
          rows={caps.field.value}
          marksErrors={caps.formState.isSubmitted}
          onChange={caps.field.onChange}
        />
        <Notice tone="bad">{caps.fieldState.error?.message}</Notice>
        <Input
          label="Review one refund in"
          inputMode="numeric"
          hint="The first, then one in this many, goes to the inbox after its approval."
          className="max-w-sm"
          {...form.field("review_every")}
        />
        <Submit form={form} className="justify-end">
          Approve these in my name
        </Submit>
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
        aria-label={`Give a standing approval for ${reasonName(props.rule)}`}
        onClick={() => setOpen(true)}
      >
        Give a standing approval
      </Button>
      {open && <GiveDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
