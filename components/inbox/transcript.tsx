import { clsx } from "clsx";
import type { ReactNode } from "react";
import { Badge, RefundBadge, ScriptedBadge } from "@/components/ui/badge";
import { TextLink } from "@/components/ui/links";
import { Time } from "@/components/ui/time";
import type { TimelineEntry } from "@/lib/views/inbox/case-timeline";
import type { TranscriptLine } from "@/lib/views/inbox/case-transcript";

const VOICES: Record<TranscriptLine["author"], { name: string; look: string }> = {
  customer: { name: "The customer", look: "self-start bg-sunken" },
  assistant: {
    name: "The assistant (unverified)",
    look: "self-end border border-muted/50 border-dashed",
  },
  staff: { name: "Staff", look: "self-end bg-accent-soft" },
  desk: { name: "The desk", look: "self-end border bg-surface" },
};

export function Line({ line }: { line: TranscriptLine }): ReactNode {
  const { author, refund, runId, mail } = line;
  return (
    <li className={clsx("max-w-[88%] rounded-lg px-3 py-1.5", VOICES[author].look)}>
      <p className="flex flex-wrap items-center gap-x-2 text-muted text-xs">
        <span className="font-medium">{line.staffName ?? VOICES[author].name}</span>
        <Time at={line.at} relative />
        {author === "assistant" && line.scripted && <ScriptedBadge />}
        {author === "assistant" && runId && <TextLink href={`/runs/${runId}`}>Trace</TextLink>}
        {mail && <TextLink href={`/mail/${mail.id}`}>By mail</TextLink>}
        {mail && !mail.verified && <Badge tone="warn">Unverified sender</Badge>}
      </p>
      <p className="wrap-anywhere whitespace-pre-wrap">{line.text}</p>
      {mail?.notes && (
        <p className="wrap-anywhere mt-1 whitespace-pre-line text-warn text-xs">{mail.notes}</p>
      )}
      {refund && (
        <p>
          <a href={`/inbox?refund=${refund.id}`} className="link">
            Refund of {refund.amount} on order {refund.orderId}
          </a>{" "}
          <RefundBadge {...refund} />
        </p>
      )}
    </li>
  );
}

export function Entry({ entry }: { entry: TimelineEntry }): ReactNode {
  if (entry.kind === "message") return <Line line={entry.line} />;
  const when = <Time at={entry.at} relative />;
  return entry.kind === "note" ? (
    <li className="rounded-lg bg-warn-soft px-3 py-1.5">
      <p className="text-muted text-xs">
        <span className="font-medium">{entry.author}</span>, privately, {when}
      </p>
      <p className="whitespace-pre-wrap">{entry.text}</p>
    </li>
  ) : (
    <li className="text-muted text-xs">
      {entry.text}
      {entry.note && `: “${entry.note}”`} · {when}
    </li>
  );
}

interface LogProps {
  className?: string;
  /** Stands above the oldest. */
  before?: ReactNode;
  children: ReactNode;
}

/** Scrolls from the newest entry. */
export function Log({ className, before, children }: LogProps): ReactNode {
  return (
    <div
      role="log"
      aria-label="Messages"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can only scroll what it can focus
      tabIndex={0}
      className={clsx("flex min-h-0 flex-col-reverse overflow-y-auto", className)}
    >
      <ol className="flex flex-col gap-2">{children}</ol>
      {before}
    </div>
  );
}
