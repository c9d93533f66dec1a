import { z } from "zod";
import type { Tx } from "@/lib/db/types";
import type { Page } from "@/lib/domain/page";
import { END_OF_TIME, idCursor, PAGE_ROWS, periodQuery, timelinePage } from "@/lib/domain/timeline";
import type { CONTACT_MEASURES } from "./tallies/read-tallies";

// Most contacts never become a case, so the inbox could not list all that these figures count.

export const CONTACTS_PATH = "/dashboard/contacts";

const MEASURES = {
  all: "contact",
  settled: "settled",
  answered: "answer_ms",
  by_person: "person_ms",
} satisfies Record<string, (typeof CONTACT_MEASURES)[number]>;

export type ContactFilter = keyof typeof MEASURES;

export const contactsQuery = periodQuery.safeExtend({
  only: z.enum(Object.keys(MEASURES) as ContactFilter[]).default("all"),
  demo: z.stringbool().default(false),
  cursor: idCursor.optional(),
});

export interface ContactRow {
  id: string;
  day: string;
  title: string;
  customer: string;
  settled: boolean;
  answerMs: number | null;
  personMs: number | null;
}

export async function contactRows(
  tx: Tx,
  {
    from = "1970-01-01",
    to = "2999-12-31",
    only,
    demo,
    cursor = END_OF_TIME,
  }: z.infer<typeof contactsQuery>,
): Promise<Page<ContactRow>> {
  const rows = await tx.$queryRaw<ContactRow[]>`
    SELECT c.id, listed.day::text, c.title, coalesce(who.name, who.email) AS customer, facts.*
    FROM (
      SELECT "subjectId", day FROM "Counted"
      WHERE measure = ${MEASURES[only]} AND sample = ${demo}
        AND day BETWEEN ${from}::text::date AND ${to}::text::date
        AND (day, "subjectId") < (${cursor.at}::timestamp::date, ${cursor.key})
      ORDER BY day DESC, "subjectId" DESC LIMIT ${PAGE_ROWS + 1}) AS listed
    JOIN "Conversation" c ON c.id = listed."subjectId"
    JOIN "Customer" who ON who.id = c."customerId",
    LATERAL (
      SELECT bool_or(measure = 'settled') AS settled,
        (min(total) FILTER (WHERE measure = 'answer_ms'))::float8 AS "answerMs",
        (min(total) FILTER (WHERE measure = 'person_ms'))::float8 AS "personMs"
      FROM "Counted" WHERE "subjectId" = c.id) AS facts
    ORDER BY listed.day DESC, c.id DESC`;
  return timelinePage(
    rows,
    ({ day, id }) => [new Date(day), id],
    (row) => row,
  );
}
