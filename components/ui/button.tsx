import { clsx } from "clsx";
import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";

const VARIANTS = {
  primary: "border-transparent bg-accent text-on-accent hover:brightness-110",
  plain: "bg-surface hover:bg-sunken",
  danger: "bg-surface text-bad hover:bg-bad-soft",
  quiet: "border-transparent text-muted hover:bg-sunken hover:text-ink",
};

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: "small" | "normal";
  className?: string;
}

/** For a plain `<a>` or a `<label>` that should look like a button. */
export function buttonClass({ variant = "plain", size = "normal", className }: Look = {}): string {
  return clsx(
    "inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md border font-medium disabled:opacity-50",
    size === "small" ? "h-7 px-2 text-xs" : "h-9 px-3",
    VARIANTS[variant],
    className,
  );
}

export function Button({
  variant,
  size,
  className,
  ...props
}: Look & ComponentProps<"button">): ReactNode {
  return <button type="button" className={buttonClass({ variant, size, className })} {...props} />;
}

export function ButtonLink({
  variant,
  size,
  className,
  ...props
}: Look & ComponentProps<typeof Link>): ReactNode {
  return <Link className={buttonClass({ variant, size, className })} {...props} />;
}

export function Kbd({ children }: { children: ReactNode }): ReactNode {
  return (
    <kbd className="hidden rounded border border-current/30 px-1 font-sans text-[11px] leading-4 md:inline">
      {children}
    </kbd>
  );
}
