"use client";

import { useRef } from "react";
import { ulid } from "ulid";
import type { Action } from "@/components/ui/use-action";

/** Gives each call a request id, and the same one again after a lost answer, so that trying again does nothing twice. */
export function useRequestId<Input extends { request_id: string }, T>(action: Action<Input, T>): Action<Omit<Input, "request_id">, T> {
  const unanswered = useRef<{ body: string; id: string } | null>(null);
  return {
    ...action,
    async run(input) {
      const body = JSON.stringify(input);
      if (unanswered.current?.body !== body) unanswered.current = { body, id: ulid() };
      const answer = await action.run({ ...input, request_id: unanswered.current.id } as Input);
      if (answer.ok || !["unavailable", "fault"].includes(answer.kind)) unanswered.current = null;
      return answer;
    },
  };
}
