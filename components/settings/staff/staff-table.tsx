"use client";

import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { type Column, Table } from "@/components/ui/table";
import type { PasswordLink } from "@/lib/access/staff/password-link";
import { label } from "@/lib/domain/words";
import type { StaffRow } from "@/lib/views/settings/staff";
import { EditStaff } from "./edit-staff";
import { NewTokenDialog } from "./new-token";
import { ReassignDialog } from "./reassign-dialog";
import { LinkDialog } from "./secret-dialogs";

/** The dialog that is open. */
type Shown = {
  person?: StaffRow;
  link?: PasswordLink;
  program?: StaffRow;
  busy?: Pick<StaffRow, "id" | "name">;
};

function Status({ disabled, hasPassword, isProgram, hasToken }: StaffRow): ReactNode {
  if (disabled) return <Badge>Disabled</Badge>;
  if (isProgram)
    return (
      <Badge tone={hasToken ? "good" : "warn"}>{hasToken ? "Program" : "Program, no token"}</Badge>
    );
  return hasPassword ? <Badge tone="good">Active</Badge> : <Badge tone="accent">No password</Badge>;
}

export function StaffTable({ people, selfId }: { people: StaffRow[]; selfId: string }): ReactNode {
  const [shown, setShown] = useState<Shown>({});
  const close = (): void => setShown({});
  const columns: Column<StaffRow>[] = [
    {
      head: "Person",
      cell: ({ id, name, email, openCases }) => (
        <>
          <p className="wrap-anywhere min-w-28 font-medium">
            {name} {id === selfId && <span className="font-normal text-muted">(you)</span>}
          </p>
          {email !== name && <p className="wrap-anywhere text-muted text-xs">{email}</p>}
          {openCases > 0 && (
            <Button size="small" className="mt-1" onClick={() => setShown({ busy: { id, name } })}>
              Reassign ({openCases})
            </Button>
          )}
        </>
      ),
    },
    { head: "Role", cell: ({ role }) => label(role) },
    { head: "Status", cell: (person) => <Status {...person} /> },
    {
      head: "Change",
      numeric: true,
      cell: (person) => (
        <Button
          size="small"
          aria-label={`Edit ${person.name}`}
          onClick={() => setShown({ person })}
        >
          Edit
        </Button>
      ),
    },
  ];
  return (
    <>
      <Table label="Staff" columns={columns} rows={people} rowKey={({ id }) => id} />
      {shown.person && (
        <EditStaff
          person={shown.person}
          onLink={(link) => setShown({ link })}
          onToken={() => setShown({ program: shown.person })}
          onClose={close}
        />
      )}
      {shown.busy && (
        <ReassignDialog
          from={shown.busy}
          colleagues={people.filter(({ disabled, isProgram }) => !disabled && !isProgram)}
          onClose={close}
        />
      )}
      {shown.link && <LinkDialog issued={shown.link} onClose={close} />}
      {shown.program && <NewTokenDialog program={shown.program} onClose={close} />}
    </>
  );
}
