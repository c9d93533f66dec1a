import { clsx } from "clsx";
import { X } from "lucide-react";
import type { ComponentProps, CSSProperties, ReactNode } from "react";
import { useSay } from "@/components/ui/language";
import type { Brand } from "@/lib/support/widget/brand";

/**
 * The shop's colour is only ever a background, under the ink chosen for it. The border keeps its
 * shape on a page of the same colour.
 */
export const BRANDED = "border border-ink/10 bg-(--brand) text-(--on-brand)";

export function brandStyle({ colour, ink }: Brand): CSSProperties {
  return { "--brand": colour, "--on-brand": ink } as CSSProperties;
}

export function BrandButton({ className, ...props }: ComponentProps<"button">): ReactNode {
  return (
    <button
      type="button"
      className={clsx(
        BRANDED,
        "inline-flex min-h-10 items-center justify-center gap-2 rounded-full px-4 py-1 font-medium disabled:opacity-50",
        className,
      )}
      {...props}
    />
  );
}

export function HeaderButton({ className, ...props }: ComponentProps<"button">): ReactNode {
  return (
    <button
      type="button"
      className={clsx(
        "inline-flex h-9 min-w-9 shrink-0 items-center justify-center gap-1.5 rounded-full font-medium outline-current",
        className,
      )}
      {...props}
    />
  );
}

interface HeaderProps {
  name: string;
  status?: string;
  before?: ReactNode;
  children?: ReactNode;
  onClose?(): void;
}

export function BrandHeader({ name, status, before, children, onClose }: HeaderProps): ReactNode {
  const say = useSay();
  return (
    <header className="flex h-16 shrink-0 items-center gap-1 border-b bg-(--brand) px-2 text-(--on-brand)">
      {before}
      <div className="min-w-0 flex-1 px-2">
        <h1 className="truncate font-semibold text-base">{name}</h1>
        <p aria-live="polite" className="truncate text-xs">
          {status}
        </p>
      </div>
      {children}
      {onClose && (
        <HeaderButton aria-label={say("chat.close")} onClick={onClose}>
          <X size={18} aria-hidden />
        </HeaderButton>
      )}
    </header>
  );
}
