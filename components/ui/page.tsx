import { clsx } from "clsx";
import type { ReactNode } from "react";

interface Titled {
  title: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

/** A console page: its heading, then its parts in a column. */
export function Page({ title, description, actions, children }: Titled): ReactNode {
  return (
    <div className="mx-auto flex w-full max-w-6xl flex-col gap-4 p-4 md:p-6">
      <header className="flex flex-wrap items-start justify-between gap-3">
        <div className="min-w-0">
          <h1 className="font-semibold text-lg">{title}</h1>
          {description && <p className="mt-0.5 max-w-3xl text-muted">{description}</p>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

/** `flush` drops the padding, for a table or a list that reaches the edges. */
export function Card({
  title,
  description,
  actions,
  children,
  flush,
  className,
}: Partial<Titled> & { flush?: boolean; className?: string }): ReactNode {
  return (
    <section className={clsx("min-w-0 rounded-lg border bg-surface", className)}>
      {title && (
        <div className="flex flex-wrap items-center justify-between gap-2 border-b px-4 py-2.5">
          <div className="min-w-0">
            <h2 className="font-medium">{title}</h2>
            {description && <p className="text-muted text-xs">{description}</p>}
          </div>
          {actions}
        </div>
      )}
      <div className={clsx(!flush && "flex flex-col gap-3 p-4")}>{children}</div>
    </section>
  );
}

/** A small page for someone who is not signed in. */
export function Doorstep({ title, description, children }: Titled): ReactNode {
  return (
    <main className="min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto flex max-w-sm flex-col gap-4 px-4 py-12 md:py-20">
        <h1 className="font-semibold text-xl">{title}</h1>
        {description && <p className="text-muted">{description}</p>}
        {children}
      </div>
    </main>
  );
}
