import { clsx } from "clsx";
import type { ReactNode } from "react";
import { address, type Query } from "@/lib/domain/address";
import { ButtonLink } from "./button";

interface PageLinksProps {
  path: string;
  /** That of the page on screen. */
  query: Query;
  next: string | null;
  /** The parameter that holds this list's cursor, where a page has several lists. */
  name?: string;
  inCard?: boolean;
}

export function PageLinks({
  path,
  query,
  next,
  name = "cursor",
  inCard,
}: PageLinksProps): ReactNode {
  if (!query[name] && !next) return null;
  const link = (text: string, cursor: string | null): ReactNode => (
    <ButtonLink
      href={address(path, { ...query, [name]: cursor })}
      size="small"
      prefetch={false}
      scroll={name === "cursor"}
    >
      {text}
    </ButtonLink>
  );
  return (
    <div className={clsx("flex justify-end gap-2", inCard && "border-t px-4 py-2")}>
      {query[name] && link("First page", null)}
      {next && link("Next page", next)}
    </div>
  );
}
