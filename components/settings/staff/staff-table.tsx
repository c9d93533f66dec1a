"use client";

import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { type Column, Table } from "@/components/ui/table";
import type { PasswordLink } from "@/lib/access/staff/password-link";
import { label } from "@/lib/domain/words";
import type { StaffRow } from "@/lib/views/settings/staff";
import { EditStaff } from "./edit-staff";
import { LinkDialog } from "./secret-dialogs";

function Status({ disabled, hasPassword }: StaffRow): ReactNode {
  if (disabled) return <Badge>Disabled</Badge>;
  return hasPassword ? <Badge tone="good">Active</Badge> : <Badge tone="accent">No password</Badge>;
}

export function StaffTable({ people, selfId }: { people: StaffRow[]; selfId: string }): ReactNode {
  const [shown, setShown] = useState<StaffRow | PasswordLink | null>(null);
  const close = (): void => setShown(null);
  const columns: Column<StaffRow>[] = [
    {
      head: "Person",
      cell: ({ id, name, email }) => (
        <>
          <p className="whitespace-nowrap font-medium">
            {name} {id === selfId && <span className="font-normal text-muted">(you)</span>}
          </p>
          {email !== name && <p className="whitespace-nowrap text-muted text-xs">{email}</p>}
        </>
      ),
    },
    { head: "Role", cell: ({ role }) => label(role) },
    { head: "Status", cell: (person) => <Status {...person} /> },
    {
      head: "Change",
      numeric: true,
      cell: (person) => (
        <Button size="small" aria-label={`Edit ${person.name}`} onClick={() => setShown(person)}>
          Edit
        </Button>
      ),
    },
  ];
  return (
    <>
      <Table label="Staff" columns={columns} rows={people} rowKey={({ id }) => id} />
      {shown &&
        ("link" in shown ? (
          <LinkDialog issued={shown} onClose={close} />
        ) : (
          <EditStaff person={shown} onLink={setShown} onClose={close} />
        ))}
    </>
  );
}
