"use client";

import { clsx } from "clsx";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { useSay } from "@/components/ui/language";
import { Time } from "@/components/ui/time";
import type { ConversationRow } from "@/lib/views/chat/customer-lists";
import { ListEnd, type Pages, rowsOf } from "./paged";

interface ListProps {
  pages: Pages<ConversationRow>;
  currentId: string | null;
  onOpen(id: string): void;
}

export function ConversationList({ pages, currentId, onOpen }: ListProps): ReactNode {
  const say = useSay();
  return (
    <nav aria-label={say("chat.conversations")} className="flex flex-col gap-0.5">
      {rowsOf(pages).map(({ id, title, last, at, unread }) => (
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
            <span className={clsx("flex-1 truncate", unread ? "font-semibold" : "font-medium")}>
              {title}
            </span>
            {unread && <Badge tone="accent">{say("chat.unread")}</Badge>}
            {!unread && (
              <span className="text-muted text-xs">
                <Time at={at} relative />
              </span>
            )}
          </span>
          {last && (
            <span className="block truncate text-muted text-xs">{say("chat.last", last)}</span>
          )}
        </button>
      ))}
      {pages.isSuccess && rowsOf(pages).length === 0 && (
        <p className="px-3 py-2 text-muted">{say("chat.none")}</p>
      )}
      <ListEnd pages={pages} more={say("chat.older")} />
    </nav>
  );
}
