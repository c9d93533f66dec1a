import { clsx } from "clsx";
import type { ReactNode } from "react";

interface BoxProps {
  title: string;
  /** Somebody's words, which nothing has checked. They get a dashed edge. */
  unverified?: boolean;
  aside?: ReactNode;
  children: ReactNode;
}

/** Each source of a case has a box of its own, so that a claim can never pass for a record. */
export function Box({ title, unverified, aside, children }: BoxProps): ReactNode {
  return (
    <section
      aria-label={title}
      className={clsx(
        "flex min-w-0 flex-col gap-1.5 rounded-lg border px-3 py-2",
        unverified ? "border-muted/50 border-dashed" : "bg-surface",
      )}
    >
      <div className="flex shrink-0 flex-wrap items-center justify-between gap-x-2 text-muted text-xs">
        <h3 className="font-medium">{title}</h3>
        {aside}
      </div>
      {children}
    </section>
  );
}

/**
 * Text of any length. It scrolls, so that it cannot push the records or the buttons off the screen.
 */
export function Words({ children }: { children: ReactNode }): ReactNode {
  return (
    <div
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can only scroll what it can focus
      tabIndex={0}
      className="flex max-h-36 flex-col gap-1.5 overflow-y-auto whitespace-pre-wrap"
    >
      {children}
    </div>
  );
}
