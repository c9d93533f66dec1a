"use client";
import type { ReactNode } from "react";
import { saveSettings } from "@/app/(staff)/settings/actions";
import { Dialog } from "@/components/ui/dialog";
import { Input } from "@/components/ui/fields";
import { Form, Submit } from "@/components/ui/forms/form";
import { useDeskForm } from "@/components/ui/forms/use-desk-form";
import { settingsEdit } from "@/lib/desk/settings/schema";
import { isCurrency } from "@/lib/domain/money";
import { readTypedAmount } from "@/lib/domain/typed-amount";
import type { PayoutControls as Controls } from "@/lib/views/money/payouts";

interface CapDialogProps {
  controls: Controls;
  onSaved(): unknown;
  onClose(): void;
}

export function CapDialog({ controls, onSaved, onClose }: CapDialogProps): ReactNode {
  const form = useDeskForm({
    values: { currency: controls.caps[0]?.currency ?? "", amount: "" },
    version: controls.version,
    schema: settingsEdit,
    toInput(typed, { version, complain }) {
      const currency = typed.currency.trim().toUpperCase();
      if (!isCurrency(currency)) return complain("currency", "Enter a code, such as USD.");
      const amount = readTypedAmount(typed.amount, currency);
      if (!amount.ok) return complain("amount", amount.message);
      return { version, patch: { payouts: { daily_cap: { [currency]: amount.value } } } };
    },
    action: saveSettings,
    async onSaved() {
      await onSaved();
      onClose();
    },
  });
  return (
    <Dialog
      title="Set a daily cap"
      description="The most that the desk sends in one currency in a UTC day. The rest waits. Refunds paid by hand do not count."
      onClose={form.closing(onClose)}
    >
      <Form form={form}>
        <div className="grid grid-cols-[6rem_1fr] gap-3">
          <Input label="Currency" maxLength={3} placeholder="USD" {...form.field("currency")} />
          <Input
            label="Amount"
            inputMode="decimal"
            placeholder="1000.00"
            {...form.field("amount")}
          />
        </div>
        <Submit form={form}>Save cap</Submit>
      </Form>
    </Dialog>
  );
}
