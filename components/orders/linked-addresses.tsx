"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { linkAddress, unlinkAddress } from "@/app/(staff)/orders/actions";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Input } from "@/components/ui/fields";
import { Form, Submit } from "@/components/ui/forms/form";
import { useDeskForm } from "@/components/ui/forms/use-desk-form";
import { TextLink } from "@/components/ui/links";
import { Card } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";
import { useAction } from "@/components/ui/use-action";
import { linkInput } from "@/lib/domain/input/support-tools";

interface Person {
  id: string;
  email: string;
}

function LinkDialog({ orderId, onClose }: { orderId: string; onClose(): void }): ReactNode {
  const form = useDeskForm({
    values: { email: "" },
    schema: linkInput,
    toInput: ({ email }) => ({ email, order_id: orderId }),
    action: linkAddress,
    onSaved: onClose,
  });
  return (
    <Dialog
      title={`Link an address to order ${orderId}`}
      description="They can then sign in, see this order with its prices, and ask for a refund on it. The money goes back to the order's own payment. No mail is sent."
      onClose={form.closing(onClose)}
    >
      <Form form={form}>
        <Input label="Email" type="email" autoComplete="off" {...form.field("email")} />
        <Submit form={form}>Link address</Submit>
      </Form>
    </Dialog>
  );
}

export function LinkedAddresses({
  orderId,
  linked,
}: {
  orderId: string;
  linked: Person[];
}): ReactNode {
  const router = useRouter();
  const [isLinking, setIsLinking] = useState(false);
  const [leaving, setLeaving] = useState<Person | null>(null);
  const unlinking = useAction(unlinkAddress);
  const unlink = async ({ id }: Person): Promise<void> => {
    if ((await unlinking.run({ order_id: orderId, customer_id: id })).ok) setLeaving(null);
    router.refresh();
  };
  return (
    <Card
      title="Linked addresses"
      actions={
        <Button size="small" onClick={() => setIsLinking(true)}>
          Link
        </Button>
      }
    >
      {linked.length === 0 && (
        <p className="text-muted">For a second address, or a gift's recipient.</p>
      )}
      {linked.map((person) => (
        <p key={person.id} className="flex items-center justify-between gap-2">
          <TextLink href={`/customers/${person.id}`} className="wrap-anywhere">
            {person.email}
          </TextLink>
          <Button
            size="small"
            variant="quiet"
            aria-label={`Unlink ${person.email}`}
            onClick={() => setLeaving(person)}
          >
            Unlink
          </Button>
        </p>
      ))}
      {isLinking && <LinkDialog orderId={orderId} onClose={() => setIsLinking(false)} />}
      {leaving && (
        <Dialog
          title={`Unlink ${leaving.email}?`}
          description="They will no longer see this order. A refund of theirs that has not been sent goes back to the inbox."
          onClose={() => setLeaving(null)}
        >
          <Notice tone="bad">{unlinking.error}</Notice>
          <Button variant="primary" disabled={unlinking.pending} onClick={() => unlink(leaving)}>
            Unlink
          </Button>
        </Dialog>
      )}
    </Card>
  );
}
