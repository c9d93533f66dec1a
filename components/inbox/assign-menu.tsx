"use client";

import { ChevronUp } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { type ReactNode, useState } from "react";
import { ReassignDialog } from "@/components/settings/staff/reassign-dialog";
import { Button } from "@/components/ui/button";
import type { CaseDetail } from "@/lib/views/inbox/case-detail";

type Colleague = CaseDetail["colleagues"][number];

const ITEM = "cursor-pointer rounded px-2 py-1.5 outline-none data-highlighted:bg-accent-soft";

export function AssignMenu({
  detail,
  onPick,
}: {
  detail: CaseDetail;
  onPick(to: Colleague | undefined): void;
}): ReactNode {
  const assignee = detail.colleagues.find(({ id }) => id === detail.assigneeId);
  const [from, setFrom] = useState<Colleague | null>(null);
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <Button variant="quiet" size="small" className="ml-auto">
          <span className="max-w-44 truncate">
            {assignee ? `Assigned to ${assignee.name}` : "Unassigned"}
          </span>
          <ChevronUp size={14} aria-hidden />
        </Button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          side="top"
          align="end"
          className="z-40 max-h-80 overflow-y-auto rounded-lg border bg-surface p-1 shadow-lg"
        >
          {[...detail.colleagues, undefined].map((colleague) => (
            <DropdownMenu.Item
              key={colleague?.id ?? "nobody"}
              onSelect={() => onPick(colleague)}
              className={ITEM}
            >
              {colleague?.name ?? "Nobody"}
            </DropdownMenu.Item>
          ))}
          {assignee && (
            <DropdownMenu.Item onSelect={() => setFrom(assignee)} className={`${ITEM} border-t`}>
              Reassign all cases of {assignee.name}…
            </DropdownMenu.Item>
          )}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
      {from && (
        <ReassignDialog from={from} colleagues={detail.colleagues} onClose={() => setFrom(null)} />
      )}
    </DropdownMenu.Root>
  );
}
