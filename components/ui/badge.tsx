import { clsx } from "clsx";
import type { ReactNode } from "react";
import type { RefundStatus } from "@/lib/domain/refund-status";
import { label } from "@/lib/domain/words";
import { Phrase } from "./language";

export const TONES = {
  neutral: "bg-sunken text-muted",
  accent: "bg-accent-soft text-accent",
  good: "bg-good-soft text-good",
  warn: "bg-warn-soft text-warn",
  bad: "bg-bad-soft text-bad",
};

export type Tone = keyof typeof TONES;

export function Badge({
  tone = "neutral",
  children,
}: {
  tone?: Tone;
  children: ReactNode;
}): ReactNode {
  return (
    <span
      className={clsx(
        "inline-flex shrink-0 items-center gap-1 whitespace-nowrap rounded px-1.5 py-0.5 font-medium text-xs",
        TONES[tone],
      )}
    >
      {children}
    </span>
  );
}

const STATUS_TONES: Record<RefundStatus, Tone> = {
  pending: "warn",
  approved: "accent",
  paying: "accent",
  unknown: "warn",
  paid: "good",
  failed: "bad",
  rejected: "neutral",
  withdrawn: "neutral",
};

interface RefundState {
  status: RefundStatus;
  provider: string;
  /** Either says more than "withdrawn". */
  settledAs?: string | null;
  lapsed?: boolean;
}

export function RefundBadge({ status, provider, settledAs, lapsed }: RefundState): ReactNode {
  return (
    <Badge tone={settledAs ? "good" : STATUS_TONES[status]}>
      {label(settledAs ?? (lapsed ? "lapsed" : status))}
      {provider === "demo" && status === "paid" && " (demo payment)"}
    </Badge>
  );
}

export function ScriptedBadge(): ReactNode {
  return (
    <Badge>
      <Phrase code="ui.scripted" />
    </Badge>
  );
}

const VERDICTS = {
  due: { tone: "good", word: "Eligible" },
  check: { tone: "warn", word: "Check" },
  not_due: { tone: "neutral", word: "Not eligible" },
} as const;

export function VerdictBadge({ verdict }: { verdict: keyof typeof VERDICTS }): ReactNode {
  return <Badge tone={VERDICTS[verdict].tone}>{VERDICTS[verdict].word}</Badge>;
}
