import type { ReactNode } from "react";
import { command } from "@/app/(staff)/inbox/actions";
import { mapResult, type Result } from "@/lib/domain/result";
import type { CommandName } from "@/lib/support/cases/commands";
import type { CommandAnswer, CommandInput, Envelope } from "@/lib/support/cases/door";

/** What to tell the reader once a command has worked. */
export interface Done {
  text: string;
  /** With this, the case is dealt with: its row gets the word, and the next case opens. */
  outcome?: string;
  /** The case has more to decide, so it stays on screen whatever the outcome. */
  stays?: boolean;
  /** What can still be done about it from the next case. */
  followUps?: Command[];
  followUpMs?: number;
}

/** The one thing that a command asks for before it runs. */
export interface Prompt {
  title: string;
  description?: string;
  label: string;
  multiline?: boolean;
  maxLength: number;
  optional?: boolean;
  /** It is read by the customer. */
  toCustomer?: boolean;
  /** Makes it an amount, which the command gets as a decimal string. */
  currency?: string;
  /** The button's words. `text` is what the command would get. */
  submit(text: string): string;
}

/** What a command's own dialog is handed. */
export interface Asking {
  onSubmit(fields: object): Promise<Result<unknown>>;
  onClose(): void;
}

export interface Given {
  text: string;
  /** From the command's own dialog. */
  fields?: object;
  /** Goes with whatever is sent: the request's id, and the case and version that were on screen. */
  sent: Envelope;
  lookMs?: number;
}

export function act<Name extends CommandName>(
  name: Name,
  input: CommandInput<Name>,
): Promise<CommandAnswer<Name>> {
  return command({ name, input }) as Promise<CommandAnswer<Name>>;
}

/** Something that staff can do. One declaration gives its button, its key and its dialog. */
export interface Command {
  key: string;
  label: string;
  variant?: "primary" | "plain" | "danger";
  /** Shown, so that the reader learns why, but it cannot be run. */
  blocked?: boolean;
  prompt?: Prompt;
  /** For one that asks for more than a prompt can. */
  dialog?(asking: Asking): ReactNode;
  run(given: Given): Promise<Result<Done>>;
}

export function asksFirst({ prompt, dialog }: Command): boolean {
  return prompt !== undefined || dialog !== undefined;
}

export async function reporting<T>(
  answer: Promise<Result<T>>,
  done: Done | ((value: T) => Done),
): Promise<Result<Done>> {
  return mapResult(await answer, (value) => (typeof done === "function" ? done(value) : done));
}

export function present(...commands: (Command | false | null | undefined)[]): Command[] {
  return commands.filter((one) => one !== false && one !== null && one !== undefined);
}

/** Ties a command to the case as it is on screen now. */
export function onCase({ id, version }: { id: string; version: number }, loose: Command): Command {
  const seen = { case_id: id, case_version: version };
  return { ...loose, run: (given) => loose.run({ ...given, sent: { ...given.sent, ...seen } }) };
}
