"use client";

import { useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { fetchJson } from "@/components/ui/fetch-json";
import { Checkbox, Input, Select } from "@/components/ui/fields";
import { Form, Submit } from "@/components/ui/forms/form";
import { type DeskForm, useDeskForm } from "@/components/ui/forms/use-desk-form";
import { Loading, Notice } from "@/components/ui/states";
import { useToast } from "@/components/ui/toast";
import { startRefundInput } from "@/lib/domain/input/start-refund";
import { displayMoney } from "@/lib/domain/money";
import { readTypedAmount } from "@/lib/domain/typed-amount";
import type { CommandInput } from "@/lib/support/cases/door";
import type { Started } from "@/lib/support/cases/start-refund";
import type { RefundChoices } from "@/lib/views/inbox/refund-choices";
import { act } from "./command";

interface StartRefundProps {
  orderId: string;
  /** The case that it answers, as that is on screen now. */
  from?: { case_id: string; case_version: number };
  /** The reason to start on. By default, goodwill. */
  reason?: string;
  onStarted(started: Started): void;
}

interface Typed {
  reason: string;
  /** In the order of the lines. */
  quantities: Record<`line${number}`, string>;
  amount: string;
  note: string;
  additional: boolean;
}

const STAFF_REASONS = [
  { reason: "goodwill", name: "Goodwill", text: "Outside the policy. You set the amount." },
  {
    reason: "overpayment",
    name: "Charged twice, or too much",
    text: "Gives the extra charge back. The goods can still be refunded.",
  },
];

function Items({
  form,
  lines,
}: Pick<RefundChoices, "lines"> & { form: DeskForm<Typed> }): ReactNode {
  return (
    <fieldset className="flex max-h-56 flex-col gap-2 overflow-y-auto p-0.5">
      <legend className="text-muted">
        How many of each? Leave all empty for all that is left of the order.
      </legend>
      {lines.map(({ id, name, quantity, hourly }, index) => (
        <Input
          key={id}
          {...form.field(`quantities.line${index}`)}
          label={`${name} (up to ${quantity})`}
          type="number"
          min={0}
          max={quantity}
          step={hourly ? "any" : 1}
        />
      ))}
    </fieldset>
  );
}

function StartRefundForm({
  orderId,
  from,
  onStarted,
  choices,
  ...first
}: StartRefundProps & { choices: RefundChoices }): ReactNode {
  const [seen, setSeen] = useState(from);
  const [toldOfChange, setToldOfChange] = useState(false);
  if (toldOfChange && from && from.case_version !== seen?.case_version) {
    setSeen(from);
    setToldOfChange(false);
  }
  const [maybeRepeat, setMaybeRepeat] = useState(false);
  const ruleFor = (reason: string): RefundChoices["rules"][number] | undefined =>
    choices.rules.find((one) => one.reason === reason);
  const values: Typed = {
    reason: ruleFor(first.reason ?? "")?.reason ?? "goodwill",
    quantities: Object.fromEntries(choices.lines.map((_line, index) => [`line${index}`, ""])),
    amount: "",
    note: "",
    additional: false,
  };
  const form = useDeskForm({
    values,
    schema: startRefundInput,
    toInput({ reason, quantities, amount, note, additional }, { requestId, complain }) {
      const asked = { request_id: requestId, order_id: orderId, ...seen, additional };
      if (ruleFor(reason)) {
        const given = choices.lines.flatMap(({ id }, index) => {
          const typed = quantities[`line${index}`];
          return typed ? { line_id: id, quantity: Number(typed) } : [];
        });
        const items = given.filter(({ quantity }) => quantity !== 0);
        if (given.length > 0 && items.length === 0) complain("items", "Choose an item.");
        return { ...asked, ask: { kind: "rule", reason, items } };
      }
      const read = readTypedAmount(amount, choices.left.currency);
      if (!read.ok) complain("amount", read.message);
      if (!note.trim()) complain("note", "This must be filled in.");
      return { ...asked, ask: { kind: reason, amount: read.ok && read.value, note } };
    },
    async action(input: CommandInput<"start">) {
      const answer = await act("start", input);
      setToldOfChange(!answer.ok && answer.code === "stale_version");
      if (!answer.ok && ["repeat", "partial_overlap"].includes(answer.code)) setMaybeRepeat(true);
      return answer;
    },
    afterSave: "leave",
    onSaved: onStarted,
  });
  const rule = ruleFor(form.watch("reason"));
  const own = STAFF_REASONS.find(({ reason }) => reason === form.watch("reason"));
  return (
    <Form form={form}>
      <Select
        label="Reason"
        {...form.field("reason")}
        hint={rule?.text ?? own?.text}
        autoFocus={Boolean(rule)}
      >
        {[...STAFF_REASONS, ...choices.rules].map(({ reason, name }) => (
          <option key={reason} value={reason}>
            {name}
          </option>
        ))}
      </Select>
      {rule ? (
        <Items form={form} lines={choices.lines} />
      ) : (
        <>
          <Input
            {...form.field("amount")}
            label={`Amount in ${choices.left.currency}`}
            hint={
              own?.reason === "goodwill"
                ? `${displayMoney(choices.left)} is left to refund.`
                : undefined
            }
            inputMode="decimal"
            autoComplete="off"
            autoFocus={!first.reason}
            required
          />
          <Input
            {...form.field("note")}
            label="Why"
            hint="For the approver and the audit log."
            maxLength={1000}
            required
          />
        </>
      )}
      {maybeRepeat && (
        <Checkbox label="This is a further refund, not that one" {...form.tick("additional")} />
      )}
      <Submit form={form} className="*:flex-1">
        Start the refund
      </Submit>
    </Form>
  );
}

export function StartRefundDialog({
  onClose,
  ...props
}: StartRefundProps & { onClose(): void }): ReactNode {
  const { data, error } = useQuery({
    queryKey: ["cases", "choices", props.orderId],
    queryFn: () =>
      fetchJson<RefundChoices>(`/api/console/inbox/orders/${encodeURIComponent(props.orderId)}`),
  });
  return (
    <Dialog
      title={`Start a refund on order ${props.orderId}`}
      description="Nothing is paid until it is approved."
      onClose={onClose}
    >
      {data ? (
        <StartRefundForm {...props} choices={data} />
      ) : error ? (
        <Notice tone="bad">{error.message}</Notice>
      ) : (
        <Loading />
      )}
    </Dialog>
  );
}

/** Ends on the new refund's case, where it can be approved. */
export function StartRefundButton({ orderId }: { orderId: string }): ReactNode {
  const [open, setOpen] = useState(false);
  const router = useRouter();
  const toast = useToast();
  const onStarted = ({ caseId, amount }: Started): void => {
    setOpen(false);
    toast({ text: `Started a refund of ${amount}. It waits for approval.` });
    router.push(`/inbox?case=${caseId}`);
  };
  return (
    <>
      <Button onClick={() => setOpen(true)}>Start a refund</Button>
      {open && (
        <StartRefundDialog orderId={orderId} onStarted={onStarted} onClose={() => setOpen(false)} />
      )}
    </>
  );
}
