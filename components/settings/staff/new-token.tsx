"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { makeToken } from "@/app/(staff)/settings/tokens/actions";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Input } from "@/components/ui/fields";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/states";
import { useAction } from "@/components/ui/use-action";
import { TokenDialog } from "./secret-dialogs";

export function NewToken(): ReactNode {
  const router = useRouter();
  const make = useAction(makeToken);
  const [shown, setShown] = useState<"form" | { token: string } | null>(null);
  const close = (): void => setShown(null);
  const submit = async (name: string): Promise<void> => {
    const made = await make.run({ name });
    if (!made.ok) return;
    setShown({ token: made.value });
    router.refresh();
  };
  return (
    <>
      <Button variant="primary" onClick={() => setShown("form")}>
        New token
      </Button>
      {shown === "form" && (
        <Dialog title="New token" onClose={close}>
          <Form onSubmit={(field) => submit(field("name"))}>
            <Input
              label="Name"
              hint="What will use it, so that you know when to revoke it."
              name="name"
              maxLength={80}
              required
            />
            <Notice tone="bad">{make.error}</Notice>
            <Button type="submit" variant="primary" disabled={make.pending}>
              Create the token
            </Button>
          </Form>
        </Dialog>
      )}
      {shown && shown !== "form" && <TokenDialog token={shown.token} onClose={close} />}
    </>
  );
}
