"use client";

import { type ReactNode, useState } from "react";
import { useToast } from "@/components/ui/toast";
import type { Command, Done } from "./command";
import { useCommands } from "./use-commands";
import { useKeys } from "./use-keys";

const MIN_TOAST_MS = 4000;
const MAX_TOAST_MS = 30_000;

interface FollowUps {
  /**
   * Shows what was done to the case in the row `key`, and offers what can still be done about it.
   */
  report(key: string, done: Done): void;
  /** What this person did with each row. */
  outcomes: Record<string, string | undefined>;
  /** A key that the case on screen has is that case's. The offer is then only a button. */
  yieldKeys(keys: string): void;
  /** Ends the offer, so that its keys mean the case on screen again. */
  withdraw(): void;
  dialog: ReactNode;
}

/** Undo and "Mark paid" for the last approval, from the case that followed it. */
export function useFollowUps(onReopened: (key: string) => void): FollowUps {
  const toast = useToast();
  const [outcomes, setOutcomes] = useState<Record<string, string | undefined>>({});
  const [offered, setOffered] = useState<Command[]>([]);
  const [taken, setTaken] = useState("");
  const { start, bindingOf, dialog } = useCommands({
    onDone: () => {},
    onRefused: (text) => toast({ text }),
  });

  const about = (key: string, command: Command): Command => ({
    ...command,
    async run(given) {
      const answer = await command.run(given);
      if (answer.ok) report(key, answer.value);
      if (answer.ok && !answer.value.outcome) onReopened(key);
      return answer;
    },
  });
  function report(key: string, { text, outcome, followUps = [], followUpMs = 0 }: Done): void {
    const commands = followUps.map((command) => about(key, command));
    const [action, secondAction] = commands.map((command) => ({
      label: command.label,
      run: () => start(command),
    }));
    toast({
      text,
      action,
      secondAction,
      durationMs: Math.min(Math.max(followUpMs, MIN_TOAST_MS), MAX_TOAST_MS),
    });
    setOffered(commands);
    setOutcomes((before) => ({ ...before, [key]: outcome }));
  }

  const free = offered.filter(({ key }) => !taken.includes(key));
  useKeys(Object.fromEntries(free.map((command) => [command.key, bindingOf(command)])));
  return {
    report,
    outcomes,
    yieldKeys: setTaken,
    withdraw: () => setOffered([]),
    dialog,
  };
}
