import type { Author, Refund, Tx } from "@/lib/db/types";
import { type Page, type PageQuery, toPage } from "@/lib/domain/page";
import { type Reader, type Saying, speak } from "@/lib/domain/saying";
import { clip } from "@/lib/domain/words";

export interface ConversationRow {
  id: string;
  title: string;
  /** Null when it has no words left, as after the retention period. */
  last: { author: Author; text: string } | null;
  at: string;
  /** Something has been said there since the customer last had it on screen. */
  unread: boolean;
}

interface Listed {
  id: string;
  title: string;
  titleSays: Saying | null;
  author: Author | null;
  text: string;
  says: Saying[] | null;
  at: Date;
  unread: boolean;
}

const PREVIEW_LENGTH = 120;

/** The one with the latest message first. */
export async function conversationsOfCustomer(
  tx: Tx,
  customerId: string,
  query: PageQuery,
  reader: Reader,
): Promise<Page<ConversationRow>> {
  const cursor = query.cursor ?? "";
  const rows = await tx.$queryRaw<Listed[]>`
    WITH own AS (
      SELECT id, title, "titleSays", "readSeq", "createdAt",
        COALESCE((SELECT max(seq) FROM "Message" WHERE "conversationId" = c.id), 0) AS "lastSeq"
      FROM "Conversation" c WHERE "customerId" = ${customerId}
    )
    SELECT c.id, c.title, c."titleSays", m.author::text, m.says,
      left(m.text, ${PREVIEW_LENGTH}::int) AS text, COALESCE(m."createdAt", c."createdAt") AS at,
      c."lastSeq" > c."readSeq"
        AND (SELECT author <> 'customer' FROM "Message" WHERE seq = c."lastSeq") AS unread
    FROM (
      SELECT * FROM own
      WHERE ${cursor} = '' OR ("lastSeq", id) < (SELECT "lastSeq", id FROM own WHERE id = ${cursor})
      ORDER BY "lastSeq" DESC, id DESC LIMIT ${query.limit + 1}
    ) c
    LEFT JOIN LATERAL (SELECT * FROM "Message" WHERE "conversationId" = c.id AND text <> ''
      ORDER BY seq DESC LIMIT 1) m ON true
    ORDER BY c."lastSeq" DESC, c.id DESC`;
  return toPage(rows, query, ({ id, title, titleSays, author, text, says, at, unread }) => ({
    id,
    title: titleSays ? speak(titleSays, reader) : title,
    last: author && { author, text: says ? clip(speak(says, reader), PREVIEW_LENGTH) : text },
    at: at.toISOString(),
    unread,
  }));
}

/** All of them, also those that staff or the shop's systems asked for outside any conversation. */
export async function refundsOfCustomer<T>(
  tx: Tx,
  customerId: string,
  query: PageQuery,
  shape: (refund: Refund) => T,
): Promise<Page<T>> {
  const rows = await tx.refund.findMany({
    where: { customerId },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: query.limit + 1,
    ...(query.cursor && { cursor: { id: query.cursor }, skip: 1 }),
  });
  return toPage(rows, query, shape);
}
