"use client";

import { type ReactNode, useState } from "react";
import { correctFigure } from "@/app/(staff)/orders/actions";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Input } from "@/components/ui/fields";
import { Form, Submit } from "@/components/ui/forms/form";
import { useDeskForm } from "@/components/ui/forms/use-desk-form";
import { correctionInput } from "@/lib/domain/input/correct-figure";
import type { Money } from "@/lib/domain/money";
import { readTypedAmount } from "@/lib/domain/typed-amount";

interface Figure {
  orderId: string;
  counted: Money;
}

function CorrectionDialog({ orderId, counted, onClose }: Figure & { onClose(): void }): ReactNode {
  const form = useDeskForm({
    values: { amount: counted.amount, note: "" },
    schema: correctionInput,
    toInput({ amount, note }, { shown, complain }) {
      const read = readTypedAmount(amount, counted.currency);
      if (!read.ok) complain("amount", read.message);
      return { order_id: orderId, shown: shown.amount, amount: read.ok && read.value, note };
    },
    action: correctFigure,
    onSaved: onClose,
  });
  return (
    <Dialog
      title="Correct what was refunded outside"
      description="Leave out the desk's own refunds. The audit log keeps both figures and your name."
      onClose={form.closing(onClose)}
    >
      <Form form={form}>
        <Input
          {...form.field("amount")}
          label={`Amount in ${counted.currency}`}
          inputMode="decimal"
          autoFocus
          required
        />
        <Input {...form.field("note")} label="Why" maxLength={500} required />
        <Submit form={form}>Correct the figure</Submit>
      </Form>
    </Dialog>
  );
}

export function CorrectFigureButton(figure: Figure): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button size="small" onClick={() => setOpen(true)}>
        Correct
      </Button>
      {open && <CorrectionDialog {...figure} onClose={() => setOpen(false)} />}
    </>
  );
}
