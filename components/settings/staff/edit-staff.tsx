"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { changeStaff, makePasswordLink } from "@/app/(staff)/settings/staff/actions";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox, Input, Select } from "@/components/ui/fields";
import { Form, Submit } from "@/components/ui/forms/form";
import { useDeskForm } from "@/components/ui/forms/use-desk-form";
import { Notice } from "@/components/ui/states";
import { useToast } from "@/components/ui/toast";
import { useAction } from "@/components/ui/use-action";
import { type StaffDetails, staffEditInput } from "@/lib/access/staff/inputs";
import type { PasswordLink } from "@/lib/access/staff/password-link";
import { hasRole } from "@/lib/domain/actor";
import { label } from "@/lib/domain/words";
import type { StaffRow } from "@/lib/views/settings/staff";
import { RoleOptions } from "./role-options";

interface EditStaffProps {
  person: StaffRow;
  onLink(issued: PasswordLink): void;
  onToken(): void;
  onClose(): void;
}

function standingWarning({ name, standingReasons }: StaffRow, typed: StaffDetails): string | null {
  if (standingReasons.length === 0 || (hasRole(typed, "manager") && !typed.disabled)) return null;
  const rules = standingReasons.map(label).join(", ");
  return `Saving ends the standing approval that ${name} gave for: ${rules}. Those refunds will wait for staff again.`;
}

export function EditStaff({ person, onLink, onToken, onClose }: EditStaffProps): ReactNode {
  const [router, toast] = [useRouter(), useToast()];
  const { id, name, email, role, disabled } = person;
  const form = useDeskForm({
    values: { name, email, role, disabled },
    schema: staffEditInput,
    toInput: (typed, { shown }) => ({ id, seen: shown, ...typed }),
    async action(edit: Parameters<typeof changeStaff>[0]) {
      const result = await changeStaff(edit);
      if (result.ok || result.code !== "stale_version") return result;
      router.refresh();
      return { ...result, message: `${result.message} Close this, and choose Edit again.` };
    },
    onSaved(saved) {
      toast({ text: `Saved ${saved.name}.` });
      onClose();
    },
  });
  const link = useAction(makePasswordLink);
  const issueLink = async (): Promise<void> => {
    const issued = await link.run({ id });
    if (issued.ok) onLink(issued.value);
    router.refresh();
  };
  const wayIn = (
    <Button
      onClick={person.isProgram ? onToken : issueLink}
      disabled={link.pending || disabled || form.unsaved}
    >
      {person.isProgram ? "New token" : "New password link"}
    </Button>
  );
  return (
    <Dialog title={`Edit ${name}`} onClose={form.closing(onClose)}>
      <Form form={form}>
        <Input label="Name" {...form.field("name")} />
        <Input
          label="Email"
          type="email"
          hint={
            !person.isProgram &&
            "Changing it cancels any invitation or password link. Save, then make a new one."
          }
          {...form.field("email")}
        />
        <Select label="Role" {...form.field("role")}>
          <RoleOptions />
        </Select>
        <Checkbox
          label="Disabled"
          hint="Signs them out, stops their tokens, and returns their cases to the queue. Their past decisions keep their name."
          {...form.register("disabled")}
        />
        <Notice tone="warn">{standingWarning(person, form.watch())}</Notice>
        <Notice tone="bad">{link.error}</Notice>
        <Submit form={form} others={wayIn} className="justify-between">
          Save
        </Submit>
      </Form>
    </Dialog>
  );
}
