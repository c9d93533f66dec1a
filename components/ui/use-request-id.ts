"use client";

import { useRef } from "react";
import { ulid } from "ulid";
import type { Result } from "@/lib/domain/result";

/** `send` answers null when it sent nothing. */
type WithRequestId = <Answer extends Result<unknown> | null>(
  body: unknown,
  send: (requestId: string) => Promise<Answer>,
) => Promise<Answer>;

/**
 * Sends `body` under one request id until the desk answers, so that trying again after a lost
 * answer does nothing twice.
 */
export function useRequestId(): WithRequestId {
  const unanswered = useRef<{ body: string; id: string }>(null);
  return async (given, send) => {
    const body = JSON.stringify(given);
    if (unanswered.current?.body !== body) unanswered.current = { body, id: ulid() };
    const answer = await send(unanswered.current.id);
    if (!answer || answer.ok || !["unavailable", "fault"].includes(answer.kind))
      unanswered.current = null;
    return answer;
  };
}
