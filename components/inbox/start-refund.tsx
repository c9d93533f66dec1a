"use client";

import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { fetchJson } from "@/components/ui/fetch-json";
import { Checkbox, Input, Select } from "@/components/ui/fields";
import { Form, Submit } from "@/components/ui/forms/form";
import { type DeskForm, useDeskForm } from "@/components/ui/forms/use-desk-form";
import { Loading, Notice } from "@/components/ui/states";
import { GOODWILL_REASONS } from "@/lib/domain/goodwill";
import { startRefundInput } from "@/lib/domain/input/start-refund";
import { displayMoney, type Money } from "@/lib/domain/money";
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
  goodwill_reason: string;
  note: string;
  additional: boolean;
}

const REPEATS = ["repeat", "partial_overlap"];

const STAFF_REASONS = [
  { reason: "goodwill", name: "Goodwill", text: "Outside the policy. You set the amount." },
  {
    reason: "overpayment",
    name: "Charged twice, or too much",
    text: "Gives the extra charge back. The goods can still be refunded.",
  },
];

type ChosenItems = { line_id: string; quantity: number }[];

/** Null, for all that is left, when every box is empty. */
function chosenItems(
  { lines }: RefundChoices,
  quantities: Typed["quantities"],
): ChosenItems | null {
  const given = lines.flatMap(({ id }, index) => {
    const typed = quantities[`line${index}`];
    return typed ? { line_id: id, quantity: Number(typed) } : [];
  });
  return given.length > 0 ? given.filter(({ quantity }) => quantity !== 0) : null;
}

/** What the rule gives for what is typed. With no `ask`, nothing is fetched. */
function useQuote(orderId: string, ask: object | null): UseQueryResult<Money> {
  return useQuery({
    queryKey: ["cases", "quote", orderId, ask],
    queryFn: () =>
      fetchJson<Money>(`/api/console/inbox/orders/${encodeURIComponent(orderId)}/quote`, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify(ask),
      }),
    enabled: ask !== null,
    retry: false,
    gcTime: 0,
  });
}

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
    goodwill_reason: "",
    note: "",
    additional: false,
  };
  const form: DeskForm<Typed> = useDeskForm({
    values,
    schema: startRefundInput,
    toInput(typed, { requestId, complain }): unknown {
      const { reason, quantities, amount, goodwill_reason, note, additional } = typed;
      const asked = { request_id: requestId, order_id: orderId, ...seen, additional };
      if (ruleFor(reason)) {
        const items = chosenItems(choices, quantities);
        return { ...asked, ask: { kind: "rule", reason, items, amount: quote.data?.amount } };
      }
      const read = readTypedAmount(amount, choices.left.currency);
      if (!read.ok) complain("amount", read.message);
      if (!note.trim()) complain("note", "This must be filled in.");
      if (reason === "goodwill" && !goodwill_reason) complain("goodwill_reason", "Choose one.");
      const why = { note, goodwill_reason: goodwill_reason || undefined };
      return { ...asked, ask: { kind: reason, amount: read.ok && read.value, ...why } };
    },
    async action(input: CommandInput<"start">) {
      const answer = await act("start", input);
      setToldOfChange(!answer.ok && answer.code === "stale_version");
      if (!answer.ok && REPEATS.includes(answer.code)) setMaybeRepeat(true);
      if (!answer.ok && answer.code === "amount_changed") void quote.refetch();
      return answer;
    },
    afterSave: "leave",
    onSaved: onStarted,
  });
  const { reason: chosen, quantities, amount, additional } = form.watch();
  const rule = ruleFor(chosen);
  const own = STAFF_REASONS.find(({ reason }) => reason === chosen);
  const items = chosenItems(choices, quantities);
  const isEmpty = items?.length === 0;
  const quote = useQuote(orderId, rule && !isEmpty ? { reason: chosen, items, additional } : null);
  const { currency } = choices.left;
  const read = readTypedAmount(amount, currency);
  const typedMoney = read.ok ? { amount: read.value, currency } : undefined;
  const money = rule ? (quote.error ? undefined : quote.data) : typedMoney;
  // Once it is started, the quote takes it for a repeat of itself.
  const obstacle = rule && !form.pending && (isEmpty ? "Choose an item." : quote.error?.message);
  const asksIfFurther =
    maybeRepeat || additional || (!form.pending && REPEATS.includes(String(quote.error?.cause)));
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
          {chosen === "goodwill" && (
            <Select label="Goodwill for" {...form.field("goodwill_reason")} required>
              <option value="">Choose…</option>
              {Object.entries(GOODWILL_REASONS).map(([key, name]) => (
                <option key={key} value={key}>
                  {name}
                </option>
              ))}
            </Select>
          )}
          <Input
            {...form.field("note")}
            label="Why"
            hint="For the approver and the audit log."
            maxLength={1000}
            required
          />
        </>
      )}
      <Notice tone="bad">{obstacle}</Notice>
      {asksIfFurther && (
        <Checkbox label="This is a further refund, not that one" {...form.tick("additional")} />
      )}
      <Submit form={form} className="*:flex-1" disabled={Boolean(rule) && !money}>
        {money ? `Start a refund of ${displayMoney(money)}` : "Start the refund"}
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
