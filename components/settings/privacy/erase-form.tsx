"use client";

import Link from "next/link";
import { type ReactNode, useState } from "react";
import { z } from "zod";
import { erase, findToErase } from "@/app/(staff)/settings/privacy/actions";
import { ConfirmLoss } from "@/components/ui/confirm-loss";
import { Input } from "@/components/ui/fields";
import { Form, Submit } from "@/components/ui/forms/form";
import { useDeskForm } from "@/components/ui/forms/use-desk-form";
import { Notice } from "@/components/ui/states";
import { email } from "@/lib/domain/input/fields";
import { count } from "@/lib/domain/words";
import type { ErasurePreview, Unfinished } from "@/lib/operations/privacy/preview-erasure";

export function EraseForm(): ReactNode {
  const [found, setFound] = useState<(ErasurePreview & { email: string }) | null>(null);
  const [erased, setErased] = useState<{ email: string; places: string[] } | null>(null);
  const [links, setLinks] = useState<Unfinished["links"]>([]);
  const form = useDeskForm({
    values: { email: "" },
    schema: z.object({ email }),
    async action(input: { email: string }) {
      const answer = await findToErase(input);
      setLinks((answer as Partial<Unfinished>).links ?? []);
      return answer;
    },
    afterSave: "clear",
    warnsOfUnsaved: false,
    onSaved(holdings, typed) {
      setErased(null);
      setFound({ ...holdings, ...typed });
    },
  });
  return (
    <>
      <Form form={form} className="flex max-w-xs flex-col gap-3">
        <Input label="Customer's email" type="email" autoComplete="off" {...form.field("email")} />
        <Submit form={form} variant="plain">
          Review
        </Submit>
      </Form>
      {form.problem && links.length > 0 && (
        <ul aria-label="Still open" className="flex flex-col gap-1">
          {links.map(({ text, href }) => (
            <li key={href}>
              <Link href={href} prefetch={false} className="underline">
                {text}
              </Link>
            </li>
          ))}
        </ul>
      )}
      <Notice tone="good">{erased && `Erased ${erased.email}. This does not reach:`}</Notice>
      {erased && (
        <ul aria-label="Not reached" className="flex list-disc flex-col gap-1 pl-5">
          {erased.places.map((place) => (
            <li key={place}>{place}</li>
          ))}
        </ul>
      )}
      {found && (
        <ConfirmLoss
          title={`Erase ${found.name ?? found.email}?`}
          description={`The address ${found.email}, the name and the words of ${count(found.conversations, "conversation")} go. ${count(found.orders, "order")} and ${count(found.refunds, "refund")} stay in the books, with no name.`}
          confirm="Erase the customer"
          action={async () => {
            const done = await erase({ email: found.email });
            if (done.ok) setErased({ email: found.email, places: done.value.not_reached });
            return done;
          }}
          onClose={() => setFound(null)}
        />
      )}
    </>
  );
}
