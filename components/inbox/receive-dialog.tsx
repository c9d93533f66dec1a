"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Form, Submit } from "@/components/ui/forms/form";
import { useDeskForm } from "@/components/ui/forms/use-desk-form";
import { Notice } from "@/components/ui/states";
import type { Item } from "@/lib/domain/assess";
import { receiptInput } from "@/lib/domain/input/returns";
import { CONDITIONS, type Units } from "@/lib/domain/returns";
import { count, label } from "@/lib/domain/words";
import type { CaseReturn } from "@/lib/views/inbox/case-return";
import type { Asking } from "./command";
import { CountField, readCount } from "./count-field";

function itemsIn(awaited: Units[], typed: Record<string, string>): Item[] {
  const items = awaited.flatMap(({ line_id }, row) =>
    CONDITIONS.map((condition) => ({
      line_id,
      condition,
      quantity: readCount(typed[`${condition}${row}`]),
    })),
  );
  return items.filter(({ quantity }) => quantity !== 0);
}

/** Every count starts at none, so that only what someone has seen is recorded. */
export function ReceiveDialog({
  parcel,
  onSubmit,
  onClose,
}: Asking & { parcel: CaseReturn }): ReactNode {
  // The rows must not move under what was typed, if a colleague receives some meanwhile.
  const [awaited] = useState(parcel.awaited);
  const none = awaited.flatMap((_line, row) => CONDITIONS.map((state) => [`${state}${row}`, "0"]));
  const form = useDeskForm({
    values: Object.fromEntries(none) as Record<string, string>,
    schema: receiptInput.pick({ items: true }),
    toInput: (typed) => ({ items: itemsIn(awaited, typed) }),
    action: onSubmit,
    afterSave: "keep",
    warnsOfUnsaved: false,
  });
  const typed = form.watch();
  const total = itemsIn(awaited, typed).reduce((sum, { quantity }) => sum + quantity, 0);
  const allGood = (): void => {
    for (const [row, { quantity }] of awaited.entries()) {
      form.setValue(`good${row}`, String(quantity), { shouldDirty: true });
      form.setValue(`damaged${row}`, "0");
    }
  };
  return (
    <Dialog
      title={`Receive return ${parcel.number}`}
      description={`Order ${parcel.order_id}. Count what is in this parcel. The customer is told what came.`}
      onClose={onClose}
    >
      <Form form={form}>
        <Button className="self-start" onClick={allGood}>
          All came, in good order
        </Button>
        {awaited.map(({ line_id, name, quantity }, row) => (
          <div key={line_id} className="flex flex-col gap-1 border-t pt-2">
            <p className="font-medium">
              {name} <span className="font-normal text-muted">· {quantity} awaited</span>
            </p>
            <div className="flex flex-wrap gap-x-4 gap-y-1">
              {CONDITIONS.map((state) => {
                const other = typed[`${state === "good" ? "damaged" : "good"}${row}`];
                return (
                  <div key={state}>
                    <p aria-hidden className="text-muted text-xs">
                      {label(state)}
                    </p>
                    <CountField
                      form={form}
                      name={`${state}${row}`}
                      label={`${name}, ${state}`}
                      most={quantity - (readCount(other) || 0)}
                    />
                  </div>
                );
              })}
            </div>
          </div>
        ))}
        <Notice tone="bad">{Number.isNaN(total) && "Each count must be a number."}</Notice>
        <Submit form={form} className="*:flex-1" disabled={!total}>
          {total ? `Record ${count(total, "item")}` : "Record"}
        </Submit>
      </Form>
    </Dialog>
  );
}
