import type { z } from "zod";
import type { AuditEntry, Prisma, Tx } from "@/lib/db/types";
import { email, id, text } from "@/lib/input/fields";
import { distinctValues } from "./distinct-values";
import type { Page } from "./page";
import { PAGE_ROWS, periodQuery, seqCursor, timelinePage, timesOf } from "./timeline";

export const auditQuery = periodQuery.safeExtend({
  q: text(254).optional(),
  action: text(100).optional(),
  /** A member of staff's id. */
  actor: id.optional(),
  cursor: seqCursor.optional(),
});

export type AuditQuery = z.infer<typeof auditQuery>;

export type AuditRow = Omit<AuditEntry, "words">;

const MAX_STAFF_CHOICES = 500;
const EXPORT_BATCH_ROWS = 1000;
const MAX_REFUNDS_OF_CUSTOMER = 1000;

// The log holds no addresses, so an address stands for its owner's id and their refunds.
async function aboutPerson(tx: Tx, address: string): Promise<Prisma.AuditEntryWhereInput | null> {
  const staff = await tx.staff.findUnique({ where: { email: address } });
  const refunds = { select: { id: true }, orderBy: { id: "desc" }, take: MAX_REFUNDS_OF_CUSTOMER } as const;
  const customer = await tx.customer.findUnique({ where: { email: address }, include: { refunds } });
  const people = [staff, customer].flatMap((person) => (person ? [person.id] : []));
  if (people.length === 0) return null;
  return { OR: [{ actorId: { in: people } }, { subjectId: { in: [...people, ...(customer?.refunds ?? []).map((refund) => refund.id)] } }] };
}

async function matching(tx: Tx, search: string | undefined): Promise<Prisma.AuditEntryWhereInput> {
  if (!search) return {};
  const address = email.safeParse(search);
  const person = address.success ? await aboutPerson(tx, address.data) : null;
  if (person) return person;
  const words = await tx.$queryRaw<{ word: string }[]>`SELECT unnest(search_words(${search})) AS word`;
  return words.length > 0 ? { words: { hasEvery: words.map(({ word }) => word) } } : { seq: { in: [] } };
}

async function readEntries(tx: Tx, query: AuditQuery, take: number): Promise<AuditRow[]> {
  const { cursor } = query;
  return tx.auditEntry.findMany({
    where: {
      ...(await matching(tx, query.q)),
      at: timesOf(query),
      NOT: cursor && { at: cursor.at, seq: { gte: cursor.key } },
      action: query.action,
      actorId: query.actor,
    },
    omit: { words: true },
    orderBy: [{ at: "desc" }, { seq: "desc" }],
    take,
  });
}

export async function auditPage(tx: Tx, query: AuditQuery): Promise<Page<AuditRow>> {
  return timelinePage(
    await readEntries(tx, query, PAGE_ROWS + 1),
    (entry) => [entry.at, entry.seq],
    (entry) => entry,
  );
}

export async function auditChoices(tx: Tx): Promise<{ actions: string[]; staff: { id: string; name: string }[] }> {
  return {
    actions: await distinctValues(tx, "auditActions"),
    staff: await tx.staff.findMany({ select: { id: true, name: true }, orderBy: { name: "asc" }, take: MAX_STAFF_CHOICES }),
  };
}

export const AUDIT_CSV_HEADER = ["seq", "at", "actor_kind", "actor_id", "actor_name", "action", "subject_id", "detail"];

/** Every entry that matches, newest first, a batch at a time. */
export async function* auditCsvRows(tx: Tx, query: AuditQuery): AsyncGenerator<string[]> {
  let entries = await readEntries(tx, query, EXPORT_BATCH_ROWS);
  for (let last = entries.at(-1); last; last = entries.at(-1)) {
    for (const { seq, at, actorKind, actorId, actorName, action, subjectId, detail } of entries) {
      yield [String(seq), at.toISOString(), actorKind, actorId ?? "", actorName, action, subjectId, JSON.stringify(detail)];
    }
    entries = await readEntries(tx, { ...query, cursor: { at: last.at, key: last.seq } }, EXPORT_BATCH_ROWS);
  }
}
