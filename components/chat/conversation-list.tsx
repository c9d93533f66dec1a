"use client";

import { clsx } from "clsx";
import type { ReactNode } from "react";
import { Time } from "@/components/ui/time";
import type { ConversationRow } from "@/lib/views/chat/customer-lists";
import { ListEnd, type Pages, rowsOf } from "./paged";

const PREFIXES = { customer: "You: ", staff: "Staff: ", assistant: "", desk: "" };

interface ListProps {
  pages: Pages<ConversationRow>;
  currentId: string | null;
  onOpen(id: string): void;
}

export function ConversationList({ pages, currentId, onOpen }: ListProps): ReactNode {
  return (
    <nav aria-label="Your conversations" className="flex flex-col gap-0.5">
      {rowsOf(pages).map(({ id, title, last, at }) => (
        <button
          key={id}
          type="button"
          aria-current={id === currentId}
          onClick={() => onOpen(id)}
          className={clsx(
            "rounded-lg px-3 py-2 text-left -outline-offset-2 hover:bg-sunken",
            id === currentId && "bg-sunken",
          )}
        >
          <span className="flex items-baseline justify-between gap-2">
            <span className="truncate font-medium">{title}</span>
            <span className="text-muted text-xs">
              <Time at={at} relative />
            </span>
          </span>
          {last && (
            <span className="block truncate text-muted text-xs">
              {PREFIXES[last.author] + last.text}
            </span>
          )}
        </button>
      ))}
      {pages.isSuccess && rowsOf(pages).length === 0 && (
        <p className="px-3 py-2 text-muted">No conversations yet.</p>
      )}
      <ListEnd pages={pages} more="Show older conversations" />
    </nav>
  );
}
