"use client";

import { type ReactNode, useState } from "react";
import { makeToken } from "@/app/(staff)/settings/tokens/actions";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Input } from "@/components/ui/fields";
import { Form, Submit } from "@/components/ui/forms/form";
import { useDeskForm } from "@/components/ui/forms/use-desk-form";
import { newTokenInput } from "@/lib/access/staff/inputs";
import { TokenDialog } from "./secret-dialogs";

interface NewTokenProps {
  /** Without it, the token is the reader's own. */
  program?: { id: string; name: string };
  onClose(): void;
}

export function NewTokenDialog({ program, onClose }: NewTokenProps): ReactNode {
  const [token, setToken] = useState<string | null>(null);
  const form = useDeskForm({
    values: { name: "" },
    schema: newTokenInput,
    toInput: ({ name }) => ({ name, programId: program?.id }),
    action: makeToken,
    onSaved: (made) => setToken(made),
    warnsOfUnsaved: false,
  });
  if (token) return <TokenDialog token={token} onClose={onClose} />;
  return (
    <Dialog
      title={program ? `New token for ${program.name}` : "New token"}
      description={program && "Its other tokens work until you revoke them, under API tokens."}
      onClose={onClose}
    >
      <Form form={form}>
        <Input
          label="Name"
          hint="What will use it, so that you know when to revoke it."
          {...form.field("name")}
        />
        <Submit form={form}>Create the token</Submit>
      </Form>
    </Dialog>
  );
}

export function NewToken(): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="primary" onClick={() => setOpen(true)}>
        New token
      </Button>
      {open && <NewTokenDialog onClose={() => setOpen(false)} />}
    </>
  );
}
