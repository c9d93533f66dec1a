import { clsx } from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { RefundBadge, ScriptedBadge } from "@/components/ui/badge";
import { Time } from "@/components/ui/time";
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

function Line({ line }: { line: TranscriptLine }): ReactNode {
  const { author, refund, runId } = line;
  return (
    <li className={clsx("max-w-[88%] rounded-lg px-3 py-1.5", VOICES[author].look)}>
      <p className="flex flex-wrap items-center gap-x-2 text-muted text-xs">
        <span className="font-medium">{line.staffName ?? VOICES[author].name}</span>
        <Time at={line.at} relative />
        {author === "assistant" && line.scripted && <ScriptedBadge />}
        {author === "assistant" && runId && (
          <Link href={`/runs/${runId}`} prefetch={false} className="link">
            Trace
          </Link>
        )}
      </p>
      <p className="whitespace-pre-wrap">{line.text}</p>
      {refund && (
        <p>
          <a href={`/inbox?refund=${refund.id}`} className="link">
            Refund of {refund.amount} on order {refund.orderId}
          </a>{" "}
          <RefundBadge status={refund.status} provider={refund.provider} />
        </p>
      )}
    </li>
  );
}

/** Scrolls from the newest message. `children` stand above the oldest. */
export function Messages({
  lines,
  className,
  children,
}: {
  lines: TranscriptLine[];
  className?: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div
      role="log"
      aria-label="Messages"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can only scroll what it can focus
      tabIndex={0}
      className={clsx("flex min-h-0 flex-col-reverse overflow-y-auto", className)}
    >
      <ol className="flex flex-col gap-2">
        {lines.map((line) => (
          <Line key={line.seq} line={line} />
        ))}
      </ol>
      {children}
    </div>
  );
}
