import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { address, type Query } from "@/lib/domain/address";

/** Leads to a list's next page, if it has one. */
export function OlderLink({ cursor, query }: { cursor: string | null; query?: Query }): ReactNode {
  if (cursor === null) return null;
  return (
    <ButtonLink href={address("", { ...query, cursor })} className="self-start">
      Older
    </ButtonLink>
  );
}
