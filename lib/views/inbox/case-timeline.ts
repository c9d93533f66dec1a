import type { Case, Task, Tx } from "@/lib/db/types";
import { namesOrder } from "@/lib/domain/mentions";
import { caseHistory } from "@/lib/support/cases/case-history";
import { type Transcript, type TranscriptLine, transcript } from "./case-transcript";

const MAX_CONVERSATIONS = 3;
const MAX_ORDERS = 200;
const MAX_NOTES = 50;

export type TimelineEntry = { key: string; at: string } & (
  | { kind: "message"; line: TranscriptLine }
  | { kind: "event"; text: string; note: string | null }
  | { kind: "note"; author: string; text: string }
);

export interface Timeline {
  /** Where a reply goes. */
  conversation: Pick<Transcript, "id" | "takenOverBy"> | null;
  photoIds: string[];
  /** Oldest first. */
  entries: TimelineEntry[];
}

/** One conversation can hold several problems. A line is this case's unless it is plainly another's. */
async function ownLines(tx: Tx, found: Case, talks: Transcript[]): Promise<TranscriptLine[]> {
  const lines = talks.flatMap((talk) => talk.lines);
  const { orderId, customerId } = found;
  if (!orderId || lines.length === 0) return lines;
  const where = { conversationId: { in: talks.map(({ id }) => id) } };
  const [runs, tasks, orders] = await Promise.all([
    tx.run.findMany({ where, select: { id: true, messageSeq: true } }),
    tx.task.findMany({ where, select: { runId: true, caseId: true } }),
    tx.order.findMany({
      where: { customerId, id: { not: orderId } },
      select: { id: true },
      take: MAX_ORDERS,
    }),
  ]);
  const runOf = (line: TranscriptLine): string | null =>
    line.runId ?? runs.find(({ messageSeq }) => messageSeq === line.seq)?.id ?? null;
  const isAboutAnother = (line: TranscriptLine): boolean => {
    const names = namesOrder(line.text);
    const cases = tasks
      .filter(({ runId }) => runId && runId === runOf(line))
      .map(({ caseId }) => caseId);
    if (names(orderId) || cases.includes(found.id)) return false;
    return cases.length > 0 || orders.some(({ id }) => names(id));
  };
  const others = lines.filter((line) => line.author === "customer" && isAboutAnother(line));
  const otherRuns = new Set(others.flatMap((line) => runOf(line) ?? []));
  return lines.filter((line) => {
    if (line.caseId) return line.caseId === found.id;
    if (line.refund) return line.refund.orderId === orderId;
    if (line.author === "desk" && isAboutAnother(line)) return false;
    return !others.includes(line) && !otherRuns.has(line.runId ?? "");
  });
}

/** These are shown as the message or the note itself. */
const SHOWN_OTHERWISE = ["case.replied", "case.asked", "case.noted"];

export async function caseTimeline(
  tx: Tx,
  found: Case,
  tasks: Task[],
  nameOf: (staffId: string) => string | null,
): Promise<Timeline> {
  const ids = new Set(
    [found, ...tasks.toReversed()].flatMap(({ conversationId }) => conversationId ?? []),
  );
  const read = await Promise.all(
    [...ids].slice(0, MAX_CONVERSATIONS).map((id) => transcript(tx, id)),
  );
  const talks = read.flatMap((talk) => (talk.ok ? talk.value : []));
  const [lines, history, notes] = await Promise.all([
    ownLines(tx, found, talks),
    caseHistory(tx, tasks),
    tx.staffNote.findMany({
      where: { customerId: found.customerId, caseId: found.id },
      orderBy: { id: "desc" },
      take: MAX_NOTES,
    }),
  ]);
  const entries: TimelineEntry[] = [
    ...lines.map((line) => ({ kind: "message" as const, key: `m${line.seq}`, at: line.at, line })),
    ...history
      .filter(({ action }) => !SHOWN_OTHERWISE.includes(action))
      .reverse()
      .map(({ seq, at, text, note }) => ({
        kind: "event" as const,
        key: `e${seq}`,
        at,
        text,
        note,
      })),
    ...notes.map(({ id, staffId, text, createdAt }) => ({
      kind: "note" as const,
      key: id,
      at: createdAt.toISOString(),
      author: nameOf(staffId) ?? "Staff",
      text,
    })),
  ];
  const [talk] = talks;
  return {
    conversation: talk ? { id: talk.id, takenOverBy: talk.takenOverBy } : null,
    photoIds: talks.flatMap(({ photoIds }) => photoIds),
    entries: entries.sort((a, b) => a.at.localeCompare(b.at)),
  };
}
