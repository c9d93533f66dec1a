"use client";

import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Empty, Loading } from "@/components/ui/states";
import type { CaseDetail } from "@/lib/views/inbox/case-detail";
import { Box } from "./box";
import { CaseHeader } from "./case-header";
import { CaseNotices } from "./case-notices";
import { AssistantBox, CustomerBox, DraftBox, OrderNoteBox, TimelineBox } from "./claim-boxes";
import { type Deciding, DecisionBar } from "./decision-bar";
import { caseQuery } from "./queries";
import { RecordsBox } from "./records-box";
import { ReturnBox } from "./return-box";
import { useKeys } from "./use-keys";

function OtherTasks({
  detail,
  onPick,
}: {
  detail: CaseDetail;
  onPick(taskId: string): void;
}): ReactNode {
  if (detail.otherTasks.length === 0) return null;
  return (
    <p className="flex flex-wrap items-center gap-1.5 text-[13px] text-muted">
      Also open:
      {detail.otherTasks.map(({ id, title }) => (
        <Button key={id} size="small" className="max-w-72" onClick={() => onPick(id)}>
          <span className="truncate">{title}</span>
        </Button>
      ))}
    </p>
  );
}

function Evidence({
  detail,
  onRefund,
}: {
  detail: CaseDetail;
  onRefund(orderId: string): void;
}): ReactNode {
  const talk = detail.kind === "handoff";
  return (
    <div className="grid items-start gap-2.5 @2xl:grid-cols-2">
      <div className="flex min-w-0 flex-col gap-2.5">
        <RecordsBox detail={detail} onRefund={onRefund} />
        {detail.rule && (
          <Box title="The rule">
            <p>“{detail.rule}”</p>
          </Box>
        )}
        {talk && <AssistantBox detail={detail} />}
      </div>
      <div className="flex min-w-0 flex-col gap-2.5">
        <ReturnBox detail={detail} />
        {!talk && <CustomerBox detail={detail} />}
        <DraftBox detail={detail} />
        {!talk && <AssistantBox detail={detail} />}
        <OrderNoteBox detail={detail} />
        <TimelineBox detail={detail} />
      </div>
    </div>
  );
}

export function CasePane({
  caseId,
  first,
  ...deciding
}: Deciding & { caseId: string; first: CaseDetail | undefined }): ReactNode {
  const [taskId, setTaskId] = useState(first?.otherTasks.length ? first.taskId : undefined);
  const {
    data: detail,
    error,
    refetch,
  } = useQuery({
    ...caseQuery(caseId, taskId),
    initialData: !taskId || taskId === first?.taskId ? first : undefined,
    initialDataUpdatedAt: 0,
  });
  const [refunding, setRefunding] = useState<string | null>(null);
  useKeys({}, detail ? null : "The case has not opened yet.");
  if (!detail && !error) return <Loading what="Loading the case" />;
  if (!detail) {
    return (
      <Empty
        title="That case could not be opened"
        action={<Button onClick={() => refetch()}>Try again</Button>}
      >
        {error?.message}
      </Empty>
    );
  }
  return (
    <article
      aria-label="Case"
      className="@container flex min-h-0 flex-1 flex-col max-md:overflow-y-auto"
    >
      <CaseHeader detail={detail} />
      <div className="flex flex-1 flex-col gap-2.5 px-4 py-3 md:min-h-0 md:overflow-y-auto">
        <CaseNotices detail={detail} />
        <OtherTasks detail={detail} onPick={setTaskId} />
        <Evidence detail={detail} onRefund={setRefunding} />
      </div>
      <DecisionBar detail={detail} refunding={refunding} onRefunding={setRefunding} {...deciding} />
    </article>
  );
}
