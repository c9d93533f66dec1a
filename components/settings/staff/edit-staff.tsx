"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { changeStaff, makePasswordLink } from "@/app/(staff)/settings/staff/actions";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox, Select } from "@/components/ui/fields";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/states";
import { useToast } from "@/components/ui/toast";
import { useAction } from "@/components/ui/use-action";
import type { PasswordLink } from "@/lib/access/staff/password-link";
import type { Role } from "@/lib/domain/actor";
import type { StaffRow } from "@/lib/views/settings/staff";
import { RoleOptions } from "./role-options";

interface EditStaffProps {
  person: StaffRow;
  onLink(issued: PasswordLink): void;
  onClose(): void;
}

export function EditStaff({ person, onLink, onClose }: EditStaffProps): ReactNode {
  const router = useRouter();
  const toast = useToast();
  const change = useAction(changeStaff);
  const link = useAction(makePasswordLink);
  const save = async (field: (name: string) => string): Promise<void> => {
    const saved = await change.run({
      id: person.id,
      seen: person,
      role: field("role") as Role,
      disabled: field("disabled") === "on",
    });
    router.refresh();
    if (!saved.ok) return;
    toast({ text: `Saved ${person.name}.` });
    onClose();
  };
  const issue = async (): Promise<void> => {
    const issued = await link.run({ id: person.id });
    if (issued.ok) onLink(issued.value);
    router.refresh();
  };
  return (
    <Dialog title={person.name} description={person.email} onClose={onClose}>
      <Form onSubmit={save}>
        <Select label="Role" name="role" defaultValue={person.role}>
          <RoleOptions />
        </Select>
        <Checkbox
          label="Disabled"
          hint="Signs them out and stops their tokens. Their past decisions keep their name."
          name="disabled"
          defaultChecked={person.disabled}
        />
        <Notice tone="bad">{change.error ?? link.error}</Notice>
        <div className="flex flex-wrap justify-between gap-2">
          <Button type="submit" variant="primary" disabled={change.pending}>
            Save
          </Button>
          <Button onClick={issue} disabled={link.pending || person.disabled}>
            New password link
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
