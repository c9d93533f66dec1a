"use client";

import { useMutation } from "@tanstack/react-query";
import { type Result, refuse } from "@/lib/domain/result";
import { refusalFor } from "@/lib/domain/saying";
import { useLanguage } from "./language";

const NO_ANSWER = refuse(
  "unavailable",
  "no_answer",
  "The desk did not answer. Check your connection and try again; if it was just upgraded, reload the page.",
);

export interface Action<Input, T> {
  /** Never throws. */
  run(input: Input): Promise<Result<T>>;
  pending: boolean;
  /** The last refusal's message. */
  error: string | null;
}

/** Calls a server action, and keeps its pending and error states. */
export function useAction<Input, T>(
  action: (input: Input) => Promise<Result<T>>,
): Action<Input, T> {
  const { reader } = useLanguage();
  const { mutateAsync, isPending, data } = useMutation({
    mutationFn: (input: Input) =>
      action(input).catch((): Result<T> => refusalFor(reader, NO_ANSWER)),
  });
  return { run: mutateAsync, pending: isPending, error: data && !data.ok ? data.message : null };
}
