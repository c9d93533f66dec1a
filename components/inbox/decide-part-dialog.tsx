"use client";

import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { z } from "zod";
import { quote } from "@/app/(staff)/inbox/actions";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox, Input, Select } from "@/components/ui/fields";
import { Form, Submit } from "@/components/ui/forms/form";
import { type DeskForm, useDeskForm } from "@/components/ui/forms/use-desk-form";
import { Notice } from "@/components/ui/states";
import type { Item } from "@/lib/domain/assess";
import { displayMinor, displayMoney, parseAmount } from "@/lib/domain/money";
import { type Deduction, SETTLEMENTS, type Settlement, totalDeducted } from "@/lib/domain/returns";
import { readTypedAmount } from "@/lib/domain/typed-amount";
import { label } from "@/lib/domain/words";
import type { ApprovalQuote } from "@/lib/views/inbox/approval-quote";
import type { CaseRefund } from "@/lib/views/inbox/case-refund";
import { ENDING_WORDS, LAWFUL_DEDUCTIONS } from "./case-words";
import type { Asking } from "./command";
import { CountField, readCount } from "./count-field";

const OWN_ROWS = [0, 1, 2, 3];

type Typed = Record<string, string>;

interface DecidePartProps extends Asking {
  refund: CaseRefund;
  orderId: string;
  /** It ends with something other than money. */
  settles?: boolean;
}

function firstValues({ units, offer, wish }: CaseRefund): Typed {
  const offered = offer?.items ?? units;
  return Object.fromEntries([
    ...units.map(({ line_id }, row) => [
      `count${row}`,
      String(offered.find((one) => one.line_id === line_id)?.quantity ?? 0),
    ]),
    ...OWN_ROWS.flatMap((row) => [`reason${row}`, `amount${row}`]).map((name) => [name, ""]),
    ...Object.entries({ as: wish ?? "replacement", reference: "", consent: "" }),
  ]);
}

/** Null for a refund that names no items. */
function pickedIn({ units }: CaseRefund, typed: Typed): Item[] | null {
  if (units.length === 0) return null;
  return units
    .map(({ line_id }, row) => ({ line_id, quantity: readCount(typed[`count${row}`]) }))
    .filter(({ quantity }) => quantity !== 0);
}

function ownDeductions(
  typed: Typed,
  currency: string,
  complain?: (field: string, message: string) => void,
): Deduction[] {
  return OWN_ROWS.flatMap((row) => {
    const [reason = "", text = ""] = [typed[`reason${row}`]?.trim(), typed[`amount${row}`]?.trim()];
    if (!reason && !text) return [];
    if (!reason) complain?.(`reason${row}`, "Say what it is for.");
    const amount = readTypedAmount(text, currency);
    if (!amount.ok) complain?.(`amount${row}`, amount.message);
    return amount.ok ? [{ reason, amount: amount.value }] : [];
  });
}

/** The desk works the sum out, so that the button names what will be paid. */
function useQuote(
  { id, version }: CaseRefund,
  items: Item[] | null,
): { quoted: ApprovalQuote | null; problem: string | null } {
  const isReadable = items?.every(({ quantity }) => quantity > 0) ?? true;
  const { data, error } = useQuery({
    queryKey: ["approval-quote", id, version, items],
    queryFn: () => quote({ refund_id: id, items }),
    enabled: isReadable && items?.length !== 0,
  });
  if (!isReadable) return { quoted: null, problem: "Each count must be a number." };
  if (items?.length === 0) return { quoted: null, problem: "Choose an item." };
  if (data?.ok) return { quoted: data.value, problem: null };
  return { quoted: null, problem: data?.message ?? error?.message ?? null };
}

function OwnDeductions({ form, currency }: { form: DeskForm<Typed>; currency: string }): ReactNode {
  const [rows, setRows] = useState(1);
  return (
    <>
      {OWN_ROWS.slice(0, rows).map((row) => (
        <div key={row} className="grid grid-cols-[1fr_7rem] items-start gap-2">
          <Input
            label="Reason"
            maxLength={200}
            autoComplete="off"
            {...form.field(`reason${row}`)}
          />
          <Input
            label={`Amount in ${currency}`}
            inputMode="decimal"
            autoComplete="off"
            {...form.field(`amount${row}`)}
          />
        </div>
      ))}
      {rows < OWN_ROWS.length && (
        <Button
          size="small"
          variant="quiet"
          className="self-start"
          onClick={() => setRows(rows + 1)}
        >
          Add another
        </Button>
      )}
    </>
  );
}

/** Decides some or all of a refund's items: as money less deductions, or as another ending. */
export function DecidePartDialog(props: DecidePartProps): ReactNode {
  const { refund, orderId, settles, onSubmit, onClose } = props;
  const { units } = refund;
  const { currency } = refund.amount;
  const [waived, setWaived] = useState<string[]>([]);
  const form: DeskForm<Typed> = useDeskForm({
    values: firstValues(refund),
    schema: z.looseObject({}),
    toInput: (given, { complain }): object => ({
      items,
      deductions: deducts ? [...byRule, ...ownDeductions(given, currency, complain)] : [],
      ...(settles && { as, reference: given.reference?.trim() || null }),
      ...(needsConsent && {
        consent: given.consent?.trim() || complain("consent", "Say when and how they agreed."),
      }),
    }),
    action: onSubmit,
    afterSave: "keep",
  });
  const typed = form.watch();
  const as = typed.as as Settlement;
  const needsConsent = settles && refund.needConsent.includes(as);
  const deducts = !settles || as === "store_credit";
  const items = pickedIn(refund, typed);
  const { quoted, problem } = useQuote(refund, items);
  const byRule = quoted?.byRule.filter(({ reason }) => !waived.includes(reason)) ?? [];
  const offMinor = deducts
    ? totalDeducted([...byRule, ...ownDeductions(typed, currency)], currency)
    : 0n;
  const leftMinor = (parseAmount(quoted?.amount.amount ?? "0", currency) ?? 0n) - offMinor;
  const left = quoted && leftMinor > 0n ? displayMinor(leftMinor, currency) : "";
  const ending = deducts ? `${left && `${left} of `}store credit` : ENDING_WORDS[as];
  const isDivisible = units.length > 1 || units.some(({ quantity }) => quantity > 1);
  const effects = [
    settles && "No money moves, these items cannot be refunded again, and there is no undo.",
    isDivisible && "What you leave out stays open, as a refund of its own.",
  ];
  return (
    <Dialog
      title={settles ? `Settle order ${orderId} without a refund` : `Approve on order ${orderId}`}
      description={effects.filter(Boolean).join(" ")}
      onClose={form.closing(onClose)}
    >
      <Form form={form}>
        {settles && (
          <Select label="Settle as" {...form.field("as")}>
            {SETTLEMENTS.map((each) => (
              <option key={each} value={each}>
                {label(each)}
              </option>
            ))}
          </Select>
        )}
        {isDivisible &&
          units.map(({ line_id, name, quantity }, row) => (
            <div key={line_id} className="flex items-center justify-between gap-3">
              <p className="min-w-0">
                {name} <span className="text-muted">· of {quantity}</span>
              </p>
              <CountField form={form} name={`count${row}`} label={name} most={quantity} />
            </div>
          ))}
        {deducts && (
          <fieldset className="flex flex-col gap-2">
            <legend className="mb-1 font-medium">Deductions, which the customer will read</legend>
            <Notice tone="warn">{refund.isOwedByLaw && LAWFUL_DEDUCTIONS}</Notice>
            {quoted?.byRule.map(({ reason, amount }) => (
              <Checkbox
                key={reason}
                label={`${reason}, ${displayMoney({ amount, currency })}, by the rule`}
                checked={!waived.includes(reason)}
                onChange={({ target: { checked } }) =>
                  setWaived(checked ? waived.filter((one) => one !== reason) : [...waived, reason])
                }
              />
            ))}
            <OwnDeductions form={form} currency={currency} />
          </fieldset>
        )}
        {settles && (
          <Input
            label="Reference (optional)"
            hint="The new order's number, or the code of credit that you have already issued. The customer will read it."
            maxLength={200}
            autoComplete="off"
            {...form.field("reference")}
          />
        )}
        {needsConsent && (
          <Input
            label="How the customer agreed"
            hint="They have not agreed to this in the chat. Such as “by phone, today at 10:15”."
            maxLength={500}
            autoComplete="off"
            {...form.field("consent")}
          />
        )}
        <Notice tone="bad">
          {problem ?? (quoted && !left && "The deductions leave nothing to pay.")}
        </Notice>
        {left && offMinor > 0n && quoted && (
          <p role="status">
            {displayMoney(quoted.amount)} − {displayMinor(offMinor, currency)} = {left}
          </p>
        )}
        <Submit form={form} className="*:flex-1" disabled={!left}>
          {settles ? `Settle as ${ending}` : `Approve ${left}`}
        </Submit>
      </Form>
    </Dialog>
  );
}
