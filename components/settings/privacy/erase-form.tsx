"use client";

import { type ReactNode, useState } from "react";
import { erase, findToErase } from "@/app/(staff)/settings/privacy/actions";
import { Button } from "@/components/ui/button";
import { ConfirmLoss } from "@/components/ui/confirm-loss";
import { Input } from "@/components/ui/fields";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/states";
import { useAction } from "@/components/ui/use-action";
import { count } from "@/lib/domain/words";
import type { Holdings } from "@/lib/operations/privacy/erase-customer";

export function EraseForm(): ReactNode {
  const find = useAction(findToErase);
  const [found, setFound] = useState<(Holdings & { email: string }) | null>(null);
  const [erased, setErased] = useState<string | null>(null);
  const submit = async (email: string): Promise<void> => {
    setErased(null);
    const holdings = await find.run({ email });
    if (holdings.ok) setFound({ ...holdings.value, email });
  };
  return (
    <>
      <Form onSubmit={(field) => submit(field("email"))} className="flex flex-wrap items-end gap-2">
        <Input
          label="Customer's email"
          name="email"
          type="email"
          autoComplete="off"
          required
          className="w-80"
        />
        <Button type="submit" disabled={find.pending}>
          Review
        </Button>
      </Form>
      <Notice tone="bad">{find.error}</Notice>
      <Notice tone="good">
        {erased &&
          `Erased ${erased}. Earlier backups still hold them, and a new or changed order in their name would add them again.`}
      </Notice>
      {found && (
        <ConfirmLoss
          title={`Erase ${found.name ?? found.email}?`}
          description={`The address ${found.email}, the name and the words of ${count(found.conversations, "conversation")} go. ${count(found.orders, "order")} and ${count(found.refunds, "refund")} stay in the books, with no name.`}
          confirm="Erase the customer"
          action={() => erase({ email: found.email })}
          onDone={() => setErased(found.email)}
          onClose={() => setFound(null)}
        />
      )}
    </>
  );
}
