import { clsx } from "clsx";
import { ChevronRight, type LucideIcon } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";

export interface Signpost {
  name: string;
  icon: LucideIcon;
  /** How it is set now, so that nobody need open it to know. */
  summary: ReactNode;

  /** None where there is no page, or the reader may not open it. */
  href?: string;
}

const ROW = "flex h-full items-center gap-3 px-4 py-3 -outline-offset-2";

function Face({ name, icon: Icon, summary }: Signpost): ReactNode {
  return (
    <>
      <span className="grid size-8 shrink-0 place-items-center rounded-md border bg-page text-muted">
        <Icon size={16} aria-hidden />
      </span>
      <span className="min-w-0 flex-1">
        <span className="block font-medium">{name}</span>
        <span className="block text-muted text-xs">{summary}</span>
      </span>
    </>
  );
}

/** The way from a settings tab to the pages under it. */
export function Signposts({
  posts,
  sideBySide,
}: {
  posts: Signpost[];
  sideBySide?: boolean;
}): ReactNode {
  const box = "overflow-hidden rounded-lg border bg-surface";
  return (
    <ul className={sideBySide ? "grid gap-2 md:grid-cols-2 md:gap-4" : clsx(box, "divide-y")}>
      {posts.map((post) => (
        <li key={post.name} className={clsx(sideBySide && box)}>
          {post.href ? (
            <Link href={post.href} prefetch={false} className={clsx(ROW, "hover:bg-page")}>
              <Face {...post} />
              <ChevronRight size={16} aria-hidden className="shrink-0 text-muted" />
            </Link>
          ) : (
            <div className={ROW}>
              <Face {...post} />
            </div>
          )}
        </li>
      ))}
    </ul>
  );
}
