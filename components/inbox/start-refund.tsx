"use client";

import { useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { start } from "@/app/(staff)/inbox/actions";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { fetchJson } from "@/components/ui/fetch-json";
import { Checkbox, Input, Select } from "@/components/ui/fields";
import { Form } from "@/components/ui/form";
import { Loading, Notice } from "@/components/ui/states";
import { useToast } from "@/components/ui/toast";
import { useAction } from "@/components/ui/use-action";
import { useRequestId } from "@/components/ui/use-request-id";
import { displayMoney } from "@/lib/domain/money";
import { label } from "@/lib/domain/words";
import type { Started } from "@/lib/support/cases/start-refund";
import type { RefundChoices } from "@/lib/views/inbox/refund-choices";

interface StartRefundProps {
  orderId: string;
  caseId?: string;
  /** The reason to start on. By default, goodwill. */
  reason?: string;
  onStarted(started: Started): void;
}

type Ask = Parameters<typeof start>[0]["ask"];

function Items({ lines }: Pick<RefundChoices, "lines">): ReactNode {
  return (
    <fieldset className="flex max-h-56 flex-col gap-2 overflow-y-auto p-0.5">
      <legend className="text-muted">
        How many of each? Leave all empty for all that is left of the order.
      </legend>
      {lines.map(({ id, name, quantity, hourly }) => (
        <Input
          key={id}
          name={`line-${id}`}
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
  caseId,
  onStarted,
  choices,
  ...first
}: StartRefundProps & { choices: RefundChoices }): ReactNode {
  const [reason, setReason] = useState(first.reason);
  const [maybeRepeat, setMaybeRepeat] = useState(false);
  const withRequestId = useRequestId();
  const starting = useAction((input: { ask: Ask; additional: boolean }) =>
    withRequestId(input, (request_id) =>
      start({ ...input, request_id, order_id: orderId, case_id: caseId }),
    ),
  );
  const rule = choices.rules.find((one) => one.reason === reason);
  const submit = async (field: (name: string) => string): Promise<void> => {
    const items = choices.lines
      .map(({ id }) => ({ line_id: id, quantity: Number(field(`line-${id}`)) }))
      .filter(({ quantity }) => quantity);
    const ask: Ask = rule
      ? { kind: "rule", reason: rule.reason, items }
      : { kind: "goodwill", amount: field("amount"), note: field("note") };
    const answer = await starting.run({ ask, additional: field("additional") !== "" });
    if (answer.ok) onStarted(answer.value);
    else if (answer.code === "repeat" || answer.code === "partial_overlap") setMaybeRepeat(true);
  };
  return (
    <Form onSubmit={submit}>
      <Select
        label="Reason"
        value={rule?.reason ?? "goodwill"}
        onChange={(event) => setReason(event.target.value)}
        hint={rule?.text ?? "Outside the policy. You set the amount."}
        autoFocus={Boolean(rule)}
      >
        {["goodwill", ...choices.rules.map((one) => one.reason)].map((code) => (
          <option key={code} value={code}>
            {label(code)}
          </option>
        ))}
      </Select>
      {rule ? (
        <Items lines={choices.lines} />
      ) : (
        <>
          <Input
            name="amount"
            label={`Amount in ${choices.left.currency}`}
            hint={`${displayMoney(choices.left)} is left to refund.`}
            inputMode="decimal"
            autoComplete="off"
            autoFocus={!first.reason}
            required
          />
          <Input
            name="note"
            label="Why"
            hint="For the approver and the audit log."
            maxLength={1000}
            required
          />
        </>
      )}
      <Notice tone="bad">{starting.error}</Notice>
      {maybeRepeat && <Checkbox name="additional" label="This is a further refund, not that one" />}
      <Button type="submit" variant="primary" disabled={starting.pending}>
        Start the refund
      </Button>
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
