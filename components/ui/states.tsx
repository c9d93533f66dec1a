import { clsx } from "clsx";
import type { ReactNode } from "react";
import { TONES, type Tone } from "./badge";
import { Phrase } from "./language";

export function Empty({
  title,
  children,
  action,
}: {
  title: string;
  children?: ReactNode;
  action?: ReactNode;
}): ReactNode {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center gap-2 px-4 py-12 text-center">
      <p className="font-medium text-base">{title}</p>
      {children && <p className="text-muted">{children}</p>}
      {action && <div className="mt-2">{action}</div>}
    </div>
  );
}

/** One line in a `flush` card, in place of its list. */
export function None({ children }: { children: ReactNode }): ReactNode {
  return <p className="px-4 py-3 text-muted">{children}</p>;
}

export function Loading({ what }: { what?: string }): ReactNode {
  return (
    <div role="status" className="flex flex-col gap-3 p-4 motion-safe:animate-pulse">
      <span className="sr-only">{what ?? <Phrase code="ui.loading" />}…</span>
      <div className="h-5 w-1/3 rounded bg-line" />
      <div className="h-4 w-2/3 rounded bg-line" />
      <div className="h-4 w-1/2 rounded bg-line" />
    </div>
  );
}

/**
 * Draws nothing without children, so `<Notice tone="bad">{action.error}</Notice>` can always stand
 * in a form.
 */
export function Notice({
  tone = "neutral",
  className,
  children,
}: {
  tone?: Tone;
  className?: string;
  children: ReactNode;
}): ReactNode {
  if (!children) return null;
  return (
    <div
      role={tone === "bad" ? "alert" : "status"}
      className={clsx("rounded-md px-3 py-2", TONES[tone], className)}
    >
      {children}
    </div>
  );
}
