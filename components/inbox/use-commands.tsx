"use client";

import { useIsMutating, useMutation, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useRef, useState } from "react";
import { refreshCases } from "@/components/shell/refresh-cases";
import { useAction } from "@/components/ui/use-action";
import { useRequestId } from "@/components/ui/use-request-id";
import type { Result } from "@/lib/domain/result";
import { asksFirst, type Command, type Done, type Given } from "./command";
import type { Binding } from "./keyboard";
import { PromptDialog } from "./prompt-dialog";

type Typed = Pick<Given, "text" | "fields">;

interface Commands {
  /** Runs a command, or opens its dialog. */
  start(command: Command): void;
  /** What the command's key does now. */
  bindingOf(command: Command): Binding;
  pending: boolean;
  /** The last refusal, unless the dialog is showing it. */
  error: string | null;
  dialog: ReactNode;
}

interface Options {
  /** The commands as they stand now. */
  current?: Command[];
  lookMs?(): number;
  onDone(done: Done, command: Command): void;
  onRefused?(message: string): void;
}

const OWN_COMMAND = ["command"];

/** True from when the reader sends a command until the case on screen shows its effect. */
export function useIsCommanding(): boolean {
  return useIsMutating({ mutationKey: OWN_COMMAND }) > 0;
}

/**
 * Runs commands one at a time. A dialog decides on what its reader saw when it opened, until a
 * refusal has told them what changed.
 */
export function useCommands({ current = [], lookMs, onDone, onRefused }: Options): Commands {
  const client = useQueryClient();
  const withRequestId = useRequestId();
  const [open, setOpen] = useState<{
    command: Command;

    outdated: boolean;
  } | null>(null);
  const [error, setError] = useState<string | null>(null);
  const running = useRef(false);
  const action = useAction(({ command, ...typed }: Typed & { command: Command }) =>
    withRequestId([command.label, typed], (requestId) =>
      command.run({ ...typed, sent: { request_id: requestId }, lookMs: lookMs?.() }),
    ),
  );

  const { mutateAsync: send } = useMutation({
    mutationKey: OWN_COMMAND,
    async mutationFn(given: Typed & { command: Command }) {
      const answer = await action.run(given);
      void refreshCases(client);
      // The next command on this case, or a second try, has to name the version that it now has.
      if (answer.ok ? !answer.value.outcome : answer.kind === "conflict")
        await client.refetchQueries({ queryKey: ["cases", "case"] });
      return answer;
    },
  });

  const run = async (command: Command, text: string, fields?: object): Promise<Result<Done>> => {
    running.current = true;
    setError(null);
    const answer = await send({ command, text, fields });
    running.current = false;
    if (answer.ok) {
      setOpen(null);
      onDone(answer.value, command);
    } else if (asksFirst(command)) setOpen({ command, outdated: answer.kind === "conflict" });
    else (onRefused ?? setError)(answer.message);
    return answer;
  };

  const latest = open?.outdated && current.find(({ label }) => label === open.command.label);
  if (open?.outdated) setOpen({ ...open, command: latest || open.command, outdated: false });
  const start = (command: Command): void => {
    if (command.blocked || running.current) return;
    if (asksFirst(command)) setOpen({ command, outdated: false });
    else void run(command, "");
  };
  return {
    start,
    bindingOf(command) {
      const expectsText = asksFirst(command);
      if (command.blocked) return { dead: `Not possible: ${command.label}.`, expectsText };
      if (action.pending || running.current)
        return { dead: "Your last action is still being saved.", expectsText };
      return expectsText
        ? () => start(command)
        : { label: command.label, decide: () => start(command) };
    },
    pending: action.pending,
    error,
    dialog: open?.command.prompt ? (
      <PromptDialog
        prompt={open.command.prompt}
        onSubmit={(text) => run(open.command, text)}
        onClose={() => setOpen(null)}
      />
    ) : (
      open?.command.dialog?.({
        onSubmit: (fields) => run(open.command, "", fields),
        onClose: () => setOpen(null),
      })
    ),
  };
}
