"use client";

import { useRef } from "react";
import { ulid } from "ulid";
import type { Result } from "@/lib/domain/result";

type Send<T> = (requestId: string) => Promise<Result<T>>;

/**
 * Sends `body` under one request id until the desk answers, so that trying again after a lost
 * answer does nothing twice.
 */
export function useRequestId(): <T>(body: unknown, send: Send<T>) => Promise<Result<T>> {
  const unanswered = useRef<{ body: string; id: string }>(null);
  return async (given, send) => {
    const body = JSON.stringify(given);
    if (unanswered.current?.body !== body) unanswered.current = { body, id: ulid() };
    const answer = await send(unanswered.current.id);
    if (answer.ok || !["unavailable", "fault"].includes(answer.kind)) unanswered.current = null;
    return answer;
  };
}
