import type { Tx } from "@/lib/db/types";

export interface StuckMail {
  createdAt: Date;
  lastError: string | null;
}

/** A mail that the server has refused, or missed, and that is still being tried. */
export function stuckMail(tx: Tx): Promise<StuckMail | null> {
  return tx.mail.findFirst({
    where: { retryAt: { not: null }, lastError: { not: null } },
    orderBy: { retryAt: "desc" },
    select: { createdAt: true, lastError: true },
  });
}
