"use client";

import { type ReactNode, useState } from "react";
import { makeSignInLink } from "@/app/(staff)/customers/actions";
import { Button } from "@/components/ui/button";
import { CopyField } from "@/components/ui/copy-field";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/states";
import { useAction } from "@/components/ui/use-action";

export function SignInLinkButton({
  customerId,
  email,
}: {
  customerId: string;
  email: string;
}): ReactNode {
  const make = useAction(makeSignInLink);
  const [link, setLink] = useState<string | null>(null);
  const open = async (): Promise<void> => {
    const made = await make.run({ customer_id: customerId });
    if (made.ok) setLink(made.value);
  };
  return (
    <>
      <Button disabled={make.pending} onClick={open}>
        Copy a sign-in link
      </Button>
      <Notice tone="bad">{make.error}</Notice>
      {link && (
        <Dialog
          title="Sign-in link"
          description={`Whoever opens it is signed in as this customer, so send it only to ${email}. It works once, within an hour. The audit log says that you made it.`}
          onClose={() => setLink(null)}
        >
          <CopyField label="Link" value={link} />
        </Dialog>
      )}
    </>
  );
}
