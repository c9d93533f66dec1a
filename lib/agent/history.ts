import type { Message, Tx } from "@/lib/db/types";
import type { ChatMessage } from "@/lib/providers/model/model";
import type { LiveRun } from "@/lib/runs/live-run";

const MAX_MESSAGES = 12;
const MAX_BYTES = 6000;

type Said = Pick<Message, "seq" | "author" | "text">;

/** Some servers insist that turns alternate, and start with the user's. */
function asTurns(said: Said[]): ChatMessage[] {
  const turns: { role: "user" | "assistant"; content: string }[] = [];
  for (const { author, text } of said) {
    const role = author === "customer" ? "user" : "assistant";
    const content = author === "staff" ? `(A member of staff wrote:) ${text}` : text;
    const last = turns.at(-1);
    if (last?.role === role) last.content += `\n${content}`;
    else if (last || role === "user") turns.push({ role, content });
  }
  return turns;
}

/**
 * The run's own message, and the latest of what was said before it began. Later messages wait for
 * their own runs.
 */
export async function loadHistory(
  tx: Tx,
  run: LiveRun,
): Promise<{ words: string; history: ChatMessage[] }> {
  const newestFirst = await tx.$queryRaw<Said[]>`
    SELECT seq, author, text FROM "Message"
    WHERE "conversationId" = ${run.conversationId} AND text <> ''
      AND (seq <= ${run.messageSeq} OR (author <> 'customer' AND "createdAt" <= ${run.startedAt}))
    ORDER BY seq = ${run.messageSeq} DESC, seq DESC LIMIT ${MAX_MESSAGES + 1}`;
  const [own, ...earlier] = newestFirst;
  let bytes = 0;
  const kept = earlier.filter(({ text }) => {
    bytes += Buffer.byteLength(text);
    return bytes <= MAX_BYTES;
  });
  return { words: own?.text ?? "", history: asTurns(kept.reverse()) };
}
