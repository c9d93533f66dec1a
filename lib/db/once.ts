import { type Result, refuse } from "@/lib/domain/result";
import { fingerprint } from "./fingerprint";
import type { Tx } from "./types";

export interface KeyedRequest {
  scope: string;
  requestId: string;
  body: unknown;
  at: Date;
}

/**
 * Does `work` once for a request id, and gives every repeat the first answer, which must be JSON.
 * A repeat that arrives meanwhile waits on the key's row until this transaction ends.
 */
export async function once<T>(
  tx: Tx,
  request: KeyedRequest,
  work: () => Promise<Result<T>>,
): Promise<Result<T>> {
  const { scope, requestId, at } = request;
  const print = fingerprint(request.body);
  const inserted = await tx.$executeRaw`
    INSERT INTO "RequestKey" (scope, "requestId", fingerprint, "createdAt")
    VALUES (${scope}, ${requestId}, ${print}, ${at}) ON CONFLICT DO NOTHING`;
  if (inserted === 0) {
    const first = await tx.requestKey.findUniqueOrThrow({
      where: { scope_requestId: { scope, requestId } },
    });
    if (first.fingerprint === print && first.answer) return JSON.parse(first.answer) as Result<T>;
    return refuse(
      "conflict",
      "request_id_reused",
      "This request_id was already used with a different body. Use a new one.",
    );
  }
  const answer = await work();
  await tx.$executeRaw`UPDATE "RequestKey" SET answer = ${JSON.stringify(answer)} WHERE scope = ${scope} AND "requestId" = ${requestId}`;
  return answer;
}

export async function wasAsked(tx: Tx, scope: string, requestId: string): Promise<boolean> {
  const found = await tx.$queryRaw<unknown[]>`
    SELECT 1 FROM "RequestKey" WHERE scope = ${scope} AND "requestId" = ${requestId}`;
  return found.length > 0;
}
