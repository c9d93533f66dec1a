"use client";

import { useQueries } from "@tanstack/react-query";
import { clsx } from "clsx";
import { ChevronLeft } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Button } from "@/components/ui/button";
import { Empty, Loading, Notice } from "@/components/ui/states";
import type { StaffActor } from "@/lib/domain/actor";
import type { Page } from "@/lib/domain/page";
import type { CaseDetail } from "@/lib/views/inbox/case-detail";
import type { QueueRow } from "@/lib/views/inbox/queue";
import { VIEW_WORDS } from "@/lib/views/inbox/views";
import { CasePane } from "./case-pane";
import type { Done } from "./command";
import { caseQuery, type Place } from "./queries";
import { QueueList } from "./queue-list";
import { nextToDecide } from "./steady-rows";
import { useFollowUps } from "./use-follow-ups";
import { useKeys } from "./use-keys";
import { useQueue } from "./use-queue";
import { useSideBySide } from "./use-side-by-side";

/** Where the inbox opens, with whatever the server has already read for it. */
export interface Opening extends Place {
  caseId: string | null;
  page?: Page<QueueRow>;
  detail?: CaseDetail | null;
}

interface Selection {
  key: string;
  /**
   * `first` is the top row, which nobody chose: a phone stays on the list. `next` follows a
   * decision.
   */
  by: "first" | "reader" | "next";
  /** Only for the case that came with the page. */
  detail?: CaseDetail;
}

function firstSelection({ caseId, page, detail }: Opening): Selection | null {
  const key = caseId ?? page?.data[0]?.id;
  return key
    ? { key, by: caseId ? "reader" : "first", detail: detail?.id === key ? detail : undefined }
    : null;
}

function addressOf({ view, q }: Place, selection: Selection | null): string {
  const parts = {
    view: view === "waiting" && !selection ? "" : view,
    q,
    case: selection?.key ?? "",
  };
  const query = new URLSearchParams(Object.entries(parts).filter(([, value]) => value)).toString();
  return query ? `/inbox?${query}` : "/inbox";
}

/** One view's queue beside the chosen case. */
export function Workspace({
  opening,
  me,
  search,
}: {
  opening: Opening;
  me: StaffActor;
  search: ReactNode;
}): ReactNode {
  const queue = useQueue(opening, opening.page);
  const sideBySide = useSideBySide();
  const [selection, setSelection] = useState(() => firstSelection(opening));
  const followUps = useFollowUps((reopened) => setSelection({ key: reopened, by: "next" }));
  const { rows } = queue;
  if (!selection && rows[0]) setSelection({ key: rows[0].key, by: "first" });
  const key = selection?.key ?? null;
  const chosen = selection?.by === "first" ? null : selection;
  const address = addressOf(opening, chosen);
  useEffect(() => window.history.replaceState(null, "", address), [address]);

  const choose = (to: string | undefined): void => {
    if (!to) return;
    followUps.withdraw();
    setSelection({ key: to, by: "reader" });
  };
  const at = rows.findIndex((row) => row.key === key);
  const [previous, following, next] = [rows[at - 1], rows[at + 1], nextToDecide(rows, key)];
  useKeys({
    j: () => (following ? choose(following.key) : queue.loadMore?.()),
    k: () => choose(previous?.key),
  });
  useQueries({
    queries: [...new Set([next?.key, following?.key])].flatMap((id) => (id ? [caseQuery(id)] : [])),
  });

  const finish = (from: string, done: Done, to: string | undefined): void => {
    followUps.report(from, done);
    // The reader may have moved on by hand while the desk was answering.
    if (to) setSelection((now) => (now?.key === from ? { key: to, by: "next" } : now));
  };
  const nothing = opening.q ? (
    <Empty title="No case matches">
      Search by whole words of a name, a message or a note; by a whole postcode, order number,
      return number, tracking number or refund id; or by the start of an email address.
    </Empty>
  ) : (
    <Empty title="Nothing here">{VIEW_WORDS[opening.view].empty}</Empty>
  );

  return (
    <div className="flex min-h-0 flex-1">
      <section
        aria-label="Queue"
        className={clsx(
          "w-full shrink-0 flex-col bg-surface lg:flex lg:w-72 lg:border-r",
          chosen ? "hidden" : "flex",
        )}
      >
        <div className="flex items-center gap-1 border-b p-2">
          {search}
          {rows.some((row) => row.gone) && (
            <Button
              variant="quiet"
              size="small"
              title="Remove the rows that have left this view"
              onClick={queue.tidy}
            >
              Tidy
            </Button>
          )}
        </div>
        {queue.loading && <Loading what="Loading the queue" />}
        {!queue.loading && !queue.error && rows.length === 0 && nothing}
        <QueueList queue={queue} outcomes={followUps.outcomes} selected={key} onSelect={choose} />
        <Notice tone="bad" className="m-2">
          {queue.error}
        </Notice>
      </section>
      <div className={clsx("min-w-0 flex-1 flex-col lg:flex", chosen ? "flex" : "hidden")}>
        <div className="border-b bg-surface px-1 lg:hidden">
          <Button
            variant="quiet"
            size="small"
            onClick={() => setSelection(key ? { key, by: "first" } : null)}
          >
            <ChevronLeft size={14} aria-hidden /> Back to the queue
          </Button>
        </div>
        {/* A hidden case must not answer to keys. */}
        {key && (chosen || sideBySide) && (
          <CasePane
            key={key}
            caseId={key}
            first={selection?.detail}
            me={me}
            arrivedUnasked={selection?.by !== "reader" && !selection?.detail}
            onKeys={followUps.yieldKeys}
            onDone={(done) => finish(key, done, done.stays ? undefined : done.outcome && next?.key)}
            onStarted={({ caseId, amount }) =>
              finish(key, { text: `Started a refund of ${amount}. It waits for approval.` }, caseId)
            }
          />
        )}
      </div>
      {followUps.dialog}
    </div>
  );
}
