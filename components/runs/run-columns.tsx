import { TextLink } from "@/components/ui/links";
import type { Column } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { elapsed, label } from "@/lib/domain/words";
import type { RunRow } from "@/lib/views/runs/run-list";
import { RunMarks } from "./run-marks";

export const RUN_COLUMNS: Column<RunRow>[] = [
  {
    head: "Request",
    cell: (run) => (
      <div className="w-48 md:w-72">
        <TextLink href={`/runs/${run.id}`} className="block truncate">
          {run.message || "Message removed"}
        </TextLink>
        <p className="truncate text-muted text-xs">{run.customerEmail}</p>
      </div>
    ),
  },
  {
    head: "Outcome",
    cell: (run) => (
      <div className="flex flex-wrap gap-1">
        <RunMarks run={run} />
      </div>
    ),
  },
  {
    head: "Mode",
    cell: (run) => (
      <>
        {label(run.mode)}
        <p className="whitespace-nowrap text-muted text-xs">{label(run.taskClass)}</p>
      </>
    ),
  },
  {
    head: "Cost",
    numeric: true,
    cell: (run) => (
      <>
        {run.cost}
        {run.costEstimated && <p className="text-warn text-xs">estimated</p>}
      </>
    ),
  },
  { head: "Steps", numeric: true, cell: (run) => run.modelCalls },
  {
    head: "Time",
    numeric: true,
    cell: (run) => run.durationMs !== null && elapsed(run.durationMs),
  },
  { head: "Asked", cell: (run) => <Time at={run.createdAt} /> },
];
