"use client";

import type { ReactNode } from "react";
import { CopyField } from "@/components/ui/copy-field";
import { Dialog } from "@/components/ui/dialog";
import type { PasswordLink } from "@/lib/access/staff/password-link";

export function LinkDialog({
  issued,
  onClose,
}: {
  issued: PasswordLink;
  onClose(): void;
}): ReactNode {
  const how = issued.mailQueued
    ? `A mail to ${issued.email} is queued with this link.`
    : `This desk sends no mail, so pass this link to ${issued.email} yourself.`;
  return (
    <Dialog
      title="Password link"
      description={`${how} It works once, for three days.`}
      onClose={onClose}
    >
      <CopyField label="Link" value={issued.link} />
    </Dialog>
  );
}

export function TokenDialog({ token, onClose }: { token: string; onClose(): void }): ReactNode {
  return (
    <Dialog
      title="Copy the token now"
      description="It cannot be shown again. Send it as “Authorization: Bearer TOKEN”."
      onClose={onClose}
    >
      <CopyField label="Token" value={token} />
    </Dialog>
  );
}
