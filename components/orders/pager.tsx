import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { address } from "@/lib/domain/address";

interface PagerProps {
  path: string;
  query: Record<string, string | undefined>;
  /** The parameter that holds this list's cursor. */
  name: string;
  next: string | null;
}

export function Pager({ path, query, name, next }: PagerProps): ReactNode {
  if (!next && !query[name]) return null;
  const link = (text: string, cursor: string | null): ReactNode => (
    <ButtonLink
      size="small"
      prefetch={false}
      scroll={name === "cursor"}
      href={address(path, { ...query, [name]: cursor })}
    >
      {text}
    </ButtonLink>
  );
  return (
    <div className="flex justify-end gap-2 border-t px-4 py-2">
      {query[name] && link("First page", null)}
      {next && link("Next page", next)}
    </div>
  );
}
