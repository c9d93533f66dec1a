import type { ReactNode } from "react";
import { address, type Query } from "@/lib/domain/address";
import { ButtonLink } from "./button";

/** The way through a list that runs from new to old. `query` is that of the page on screen. */
export function PageLinks({
  path,
  query,
  next,
}: {
  path: string;
  query: Query;
  next: string | null;
}): ReactNode {
  if (!query.cursor && !next) return null;
  const linkTo = (cursor: string | null, name: string): ReactNode => (
    <ButtonLink href={address(path, { ...query, cursor })} prefetch={false}>
      {name}
    </ButtonLink>
  );
  return (
    <nav aria-label="Pages" className="flex justify-end gap-2">
      {query.cursor && linkTo(null, "Newest")}
      {next && linkTo(next, "Older")}
    </nav>
  );
}
