"use client";

import { type ReactNode, useState } from "react";
import { addProgram, invite } from "@/app/(staff)/settings/staff/actions";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox, Input, Select } from "@/components/ui/fields";
import { Form, Submit } from "@/components/ui/forms/form";
import { useDeskForm } from "@/components/ui/forms/use-desk-form";
import { newStaffInput } from "@/lib/access/staff/inputs";
import type { PasswordLink } from "@/lib/access/staff/password-link";
import type { Role } from "@/lib/domain/actor";
import type { Result } from "@/lib/domain/result";
import { RoleOptions } from "./role-options";
import { LinkDialog, TokenDialog } from "./secret-dialogs";

type WayIn = PasswordLink | { api_token: string };

const NOBODY = { name: "", email: "", role: "support" as Role, isProgram: false };

function add({ isProgram, ...person }: typeof NOBODY): Promise<Result<WayIn>> {
  return isProgram ? addProgram(person) : invite(person);
}

function AddDialog({
  onAdded,
  onClose,
}: {
  onAdded(wayIn: WayIn): void;
  onClose(): void;
}): ReactNode {
  const form = useDeskForm({
    values: NOBODY,
    schema: newStaffInput,
    action: add,
    onSaved: onAdded,
  });
  return (
    <Dialog title="Invite a member of staff" onClose={form.closing(onClose)}>
      <Form form={form}>
        <Input label="Name" {...form.field("name")} />
        <Input label="Email" type="email" {...form.field("email")} />
        <Select label="Role" {...form.field("role")}>
          <RoleOptions />
        </Select>
        <Checkbox
          label="This is a program"
          hint="It gets an API token, and no invitation."
          {...form.register("isProgram")}
        />
        <Submit form={form}>
          {form.watch("isProgram") ? "Add the program" : "Create the invitation"}
        </Submit>
      </Form>
    </Dialog>
  );
}

export function AddStaff(): ReactNode {
  const [shown, setShown] = useState<"form" | WayIn | null>(null);
  const close = (): void => setShown(null);
  return (
    <>
      <Button variant="primary" onClick={() => setShown("form")}>
        Invite
      </Button>
      {shown === "form" && <AddDialog onAdded={setShown} onClose={close} />}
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
