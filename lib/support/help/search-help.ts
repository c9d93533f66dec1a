import type { Tx } from "@/lib/db/types";
import { clip, storable } from "@/lib/domain/words";

export interface HelpResult {
  title: string;
  excerpt: string;
}

const MAX_RESULTS = 3;
const MAX_EXCERPT_LENGTH = 600;
const MAX_QUERY_LENGTH = 500;
const EXCERPT_OPTIONS =
  'StartSel="", StopSel="", MaxFragments=2, MaxWords=40, MinWords=20, FragmentDelimiter=" … "';

/**
 * The pages that best match any word of `query`. A short page comes whole; a long one, as its best
 * passages.
 */
export async function searchHelp(tx: Tx, query: string): Promise<HelpResult[]> {
  // plainto_tsquery reads no operators from the text, and joins its words with "and".
  const found = await tx.$queryRaw<HelpResult[]>`
    WITH asked AS (
      SELECT replace(plainto_tsquery('english',
        ${storable(query.slice(0, MAX_QUERY_LENGTH))})::text, ' & ', ' | ')::tsquery AS terms
    ), best AS (
      SELECT id, title, body, terms, ts_rank(words, terms, 1) AS rank FROM "HelpPage", asked
      WHERE words @@ terms ORDER BY rank DESC, id LIMIT ${MAX_RESULTS}
    )
    SELECT title,
      CASE WHEN length(body) <= ${MAX_EXCERPT_LENGTH} THEN body
        ELSE ts_headline('english', body, terms, ${EXCERPT_OPTIONS}) END AS excerpt
    FROM best ORDER BY rank DESC, id`;
  return found.map(({ title, excerpt }) => ({ title, excerpt: clip(excerpt, MAX_EXCERPT_LENGTH) }));
}
