"use client";

import { useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { recordPayment } from "@/app/(staff)/payouts/actions";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Input } from "@/components/ui/fields";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/states";
import { useToast } from "@/components/ui/toast";
import { useAction } from "@/components/ui/use-action";
import { displayMoney } from "@/lib/domain/money";
import type { PayoutRow } from "@/lib/views/money/payouts";

export function MarkPaidDialog({
  payout,
  onClose,
}: {
  payout: PayoutRow;
  onClose(): void;
}): ReactNode {
  const action = useAction(recordPayment);
  const client = useQueryClient();
  const toast = useToast();
  const amount = displayMoney(payout.money);
  const save = async (reference: string): Promise<void> => {
    const saved = await action.run({
      refund_id: payout.id,
      reference,
      amount: payout.money.amount,
    });
    void client.invalidateQueries({ queryKey: ["cases"] });
    if (!saved.ok) return;
    toast({ text: `Recorded ${amount} as paid on order ${payout.orderId}.` });
    onClose();
  };
  return (
    <Dialog
      title={`Mark ${amount} as paid`}
      description={`Order ${payout.orderId}, ${payout.customerEmail}. This moves no money: pay it first. It cannot be undone.`}
      onClose={onClose}
    >
      <Form onSubmit={(field) => save(field("reference"))}>
        <Input
          label="Reference"
          name="reference"
          required
          maxLength={200}
          autoComplete="off"
          hint="From your bank or your shop's payment system."
        />
        <Notice tone="bad">{action.error}</Notice>
        <Button type="submit" variant="primary" disabled={action.pending}>
          Mark {amount} paid
        </Button>
      </Form>
    </Dialog>
  );
}
