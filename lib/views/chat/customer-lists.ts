import type { Author, Refund, Tx } from "@/lib/db/types";
import { type Page, type PageQuery, toPage } from "@/lib/domain/page";

export interface ConversationRow {
  id: string;
  title: string;
  /** Null when it has no words left, as after the retention period. */
  last: { author: Author; text: string } | null;
  at: string;
}

export async function conversationsOfCustomer(
  tx: Tx,
  customerId: string,
  query: PageQuery,
): Promise<Page<ConversationRow>> {
  const cursor = query.cursor ?? "";
  const rows = await tx.$queryRaw<
    { id: string; title: string; author: Author | null; text: string; at: Date }[]
  >`
    SELECT c.id, c.title, m.author::text, left(m.text, 120) AS text,
      COALESCE(m."createdAt", c."createdAt") AS at
    FROM (
      SELECT * FROM "Conversation"
      WHERE "customerId" = ${customerId}
        AND (${cursor} = '' OR ("createdAt", id) < (SELECT "createdAt", id FROM "Conversation"
          WHERE id = ${cursor}))
      ORDER BY "createdAt" DESC, id DESC LIMIT ${query.limit + 1}
    ) c
    LEFT JOIN LATERAL (SELECT * FROM "Message" WHERE "conversationId" = c.id AND text <> ''
      ORDER BY seq DESC LIMIT 1) m ON true
    ORDER BY c."createdAt" DESC, c.id DESC`;
  return toPage(rows, query, ({ id, title, author, text, at }) => ({
    id,
    title,
    last: author && { author, text },
    at: at.toISOString(),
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
