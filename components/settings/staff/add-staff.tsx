"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { addProgram, invite } from "@/app/(staff)/settings/staff/actions";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox, Input, Select } from "@/components/ui/fields";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/states";
import { useAction } from "@/components/ui/use-action";
import type { PasswordLink } from "@/lib/access/staff/password-link";
import type { Role } from "@/lib/domain/actor";
import type { Result } from "@/lib/domain/result";
import { RoleOptions } from "./role-options";
import { LinkDialog, TokenDialog } from "./secret-dialogs";

type WayIn = PasswordLink | { api_token: string };

function AddDialog({
  onAdded,
  onClose,
}: {
  onAdded(wayIn: WayIn): void;
  onClose(): void;
}): ReactNode {
  const [isProgram, setIsProgram] = useState(false);
  const add = useAction(
    (person: { name: string; email: string; role: Role }): Promise<Result<WayIn>> =>
      (isProgram ? addProgram : invite)(person),
  );
  const submit = async (field: (name: string) => string): Promise<void> => {
    const added = await add.run({
      name: field("name"),
      email: field("email"),
      role: field("role") as Role,
    });
    if (added.ok) onAdded(added.value);
  };
  return (
    <Dialog title="Invite a member of staff" onClose={onClose}>
      <Form onSubmit={submit}>
        <Input label="Name" name="name" maxLength={200} required />
        <Input label="Email" name="email" type="email" required />
        <Select label="Role" name="role">
          <RoleOptions />
        </Select>
        <Checkbox
          label="This is a program"
          hint="It gets an API token, and no invitation."
          checked={isProgram}
          onChange={(event) => setIsProgram(event.target.checked)}
        />
        <Notice tone="bad">{add.error}</Notice>
        <Button type="submit" variant="primary" disabled={add.pending}>
          {isProgram ? "Add the program" : "Create the invitation"}
        </Button>
      </Form>
    </Dialog>
  );
}

export function AddStaff(): ReactNode {
  const router = useRouter();
  const [shown, setShown] = useState<"form" | WayIn | null>(null);
  const close = (): void => setShown(null);
  const added = (wayIn: WayIn): void => {
    setShown(wayIn);
    router.refresh();
  };
  return (
    <>
      <Button variant="primary" onClick={() => setShown("form")}>
        Invite
      </Button>
      {shown === "form" && <AddDialog onAdded={added} onClose={close} />}
      {shown &&
        shown !== "form" &&
        ("link" in shown ? (
          <LinkDialog issued={shown} onClose={close} />
        ) : (
          <TokenDialog token={shown.api_token} onClose={close} />
        ))}
    </>
  );
}
