import type { Desk } from "@/lib/desk/desk";
import { later, MINUTE_MS } from "@/lib/domain/clock";
import { type Refusal, refuse } from "@/lib/domain/result";
import { saying, verbatim } from "@/lib/domain/saying";
import { span } from "@/lib/domain/words";
import { hashSecret } from "./secrets";

export interface Allowance {
  /** What is counted, in the plural: "sign-in attempts". */
  what: string;
  most: number;
  perMs: number;
}

export function tooMany({ what }: Allowance, waitMs: number): Refusal {
  const message = `Too many ${what}. Try again in ${span(waitMs)}.`;
  const text = saying("error.too_many", { minutes: Math.max(1, Math.ceil(waitMs / MINUTE_MS)) });
  const says = [verbatim({ text, translations: { en: message } })];
  return { ...refuse("rate_limited", "rate_limited", message), says };
}

function keyOf({ what }: Allowance, subject: string): string {
  return hashSecret(`${what}:${subject}`);
}

/**
 * Counts one use in the database, so that every process shares the count. Refuses those past the
 * allowance.
 */
export async function throttle(
  desk: Desk,
  allowance: Allowance,
  subject: string,
): Promise<Refusal | null> {
  const now = desk.clock.now();
  const [{ count, resetsAt }] = await desk.db.$queryRaw<[{ count: number; resetsAt: Date }]>`
    INSERT INTO "Throttle" AS t (key, count, "resetsAt")
    VALUES (${keyOf(allowance, subject)}, 1, ${later(now, allowance.perMs)})
    ON CONFLICT (key) DO UPDATE SET
      count = CASE WHEN t."resetsAt" <= ${now} THEN 1 ELSE t.count + 1 END,
      "resetsAt" = CASE WHEN t."resetsAt" <= ${now} THEN excluded."resetsAt" ELSE t."resetsAt" END
    RETURNING count, "resetsAt"`;
  return count <= allowance.most ? null : tooMany(allowance, resetsAt.getTime() - now.getTime());
}

/** Takes back one use that turned out to be honest. */
export async function giveBack(desk: Desk, allowance: Allowance, subject: string): Promise<void> {
  await desk.db.throttle.updateMany({
    where: { key: keyOf(allowance, subject), count: { gt: 0 } },
    data: { count: { decrement: 1 } },
  });
}

export async function forgive(desk: Desk, allowance: Allowance, subject: string): Promise<void> {
  await desk.db.throttle.deleteMany({ where: { key: keyOf(allowance, subject) } });
}
