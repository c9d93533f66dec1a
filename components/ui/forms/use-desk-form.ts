"use client";

import { useRouter } from "next/navigation";
import { type BaseSyntheticEvent, useEffect, useEffectEvent, useRef, useState } from "react";
import {
  type DefaultValues,
  type FieldValues,
  get,
  type Path,
  type UseFormRegisterReturn,
  type UseFormReturn,
  useForm,
} from "react-hook-form";
import type { z } from "zod";
import type { Refusal, Result } from "@/lib/domain/result";
import { languageOf, sayTo } from "@/lib/domain/saying";
import { useLanguage } from "../language";
import { useAction } from "../use-action";
import { useRequestId } from "../use-request-id";
import { checkFields, type FieldErrors, fieldSentence } from "./field-errors";
import { mayDiscardEdits, useUnsavedWarning } from "./use-unsaved-warning";

export interface Sending<Values> {
  /** The version that the fields were filled from, and what they held then. */
  version: number;
  shown: Values;
  /** The same until the desk has answered, so that trying again makes nothing twice. */
  requestId: string;
  /** Stops the save, with this sentence beside the field. */
  complain(field: string, message: string): void;
}

interface FormOptions<Values, Input, Saved> {
  /** The record as the fields show it. They follow it until someone types. */
  values: Values;
  version?: number;
  /** The server's own schema for the action. */
  schema: z.ZodType;
  /** Without it, the fields are the action's input. */
  toInput?(typed: Values, sending: Sending<Values>): unknown;
  action(input: Input): Promise<Result<Saved>>;
  onSaved?(saved: Saved, typed: Values): unknown;
  /**
   * `stay`: the page is read again, and the fields follow it. `clear`: the fields start afresh.
   * `keep`: they stay unsaved, as a later step saves. `leave`: the form stays locked, however slow
   * the next page is.
   */
  afterSave?: "stay" | "clear" | "keep" | "leave";
  /** False for what is not worth keeping, such as a sign-in. */
  warnsOfUnsaved?: boolean;
}

export interface DeskForm<Values extends FieldValues> extends UseFormReturn<Values> {
  /** Spread on an Input, Textarea or Select. */
  field(name: Path<Values>): UseFormRegisterReturn & { error?: string; defaultValue?: string };
  /** Spread on a Checkbox. */
  tick(name: Path<Values>): UseFormRegisterReturn & { defaultChecked: boolean };
  submit(event?: BaseSyntheticEvent): Promise<void>;
  pending: boolean;
  unsaved: boolean;
  /** A refusal that belongs to no one field. */
  problem: string | null;
  discard(): void;
  /** Wraps a dialog's `onClose`, so that it asks before losing what was typed. */
  closing(close: () => void): () => void;
}

function fieldNames(values: object, prefix = ""): string[] {
  return Object.entries(values).flatMap(([key, value]) =>
    value?.constructor === Object ? fieldNames(value, `${prefix}${key}.`) : `${prefix}${key}`,
  );
}

/** The one way to make a form. Draw it with `Form`. */
export function useDeskForm<Values extends FieldValues, Input, Saved>(
  options: FormOptions<Values, Input, Saved>,
): DeskForm<Values> {
  const { values, version = 0, afterSave = "stay", warnsOfUnsaved = true } = options;
  const form = useForm<Values>({ defaultValues: values as DefaultValues<Values> });
  const { isDirty, errors } = form.formState;
  const { run, pending } = useAction(options.action);
  const [router, withRequestId] = [useRouter(), useRequestId()];
  const { reader } = useLanguage();
  const [problem, setProblem] = useState<string | null>(null);
  const [hasLeft, setHasLeft] = useState(false);
  const seen = useRef({ version, shown: values, toldOfClash: false });
  // State would let a second click through before the next draw.
  const busy = useRef(false);
  useUnsavedWarning(warnsOfUnsaved && isDirty);

  const startFrom = (shown: Values, shownVersion: number): void => {
    seen.current = { version: shownVersion, shown, toldOfClash: false };
    form.reset(shown);
    setProblem(null);
  };
  const follow = useEffectEvent(() => {
    const isSame = JSON.stringify(values) === JSON.stringify(seen.current.shown);
    if (version < seen.current.version || (isSame && version === seen.current.version)) return;
    if (!isDirty) startFrom(values, version);
    else if (seen.current.toldOfClash)
      seen.current = { ...seen.current, version, toldOfClash: false };
  });
  const record = JSON.stringify([version, values]);
  useEffect(() => void (record && follow()), [record]);

  const mark = (faults: FieldErrors): void => {
    const names = fieldNames(values);
    const marked = names.filter((name) => faults[name]);
    for (const name of marked) form.setError(name as Path<Values>, { message: faults[name] });
    const others = Object.entries(faults).filter(([name]) => !names.includes(name));
    setProblem(others.map(([, message]) => message).join(" ") || null);
  };

  const refused = ({ code, message }: Refusal): void => {
    const [, name = "", words = ""] = /^([\w.]+): (.+)$/s.exec(message) ?? [];
    if (fieldNames(values).includes(name)) {
      mark({ [name]: fieldSentence("This", words) });
    } else if (code === "stale_version" && options.version !== undefined) {
      seen.current.toldOfClash = true;
      setProblem(`${message} Save again to replace that with yours.`);
      router.refresh();
    } else setProblem(message);
  };

  const send = (typed: Values): Promise<Result<Saved> | null> =>
    withRequestId(typed, async (requestId) => {
      const complaints: FieldErrors = {};
      const complain = (field: string, message: string): void => {
        complaints[field] ??= message;
      };
      const input = options.toInput?.(typed, { ...seen.current, requestId, complain }) ?? typed;
      const checked = checkFields(options.schema, input, fieldNames(values));
      const hasComplaints = Object.keys(complaints).length > 0;
      if (checked.ok && !hasComplaints) return run(input as Input);
      const besideFields = Object.entries(checked.ok ? {} : checked.errors).filter(
        ([name]) => !hasComplaints || fieldNames(values).includes(name),
      );
      // The schemas speak English only. A customers' form complains of what it can foresee.
      const worded = besideFields.map(([name, message]) => [
        name,
        languageOf(reader.locale) === "en" ? message : sayTo(reader)("error.field"),
      ]);
      mark({ ...Object.fromEntries(worded), ...complaints });
      return null;
    });

  const save = async (typed: Values): Promise<void> => {
    if (busy.current) return;
    busy.current = true;
    setProblem(null);
    const answer = await send(typed);
    busy.current = Boolean(answer?.ok) && afterSave === "leave";
    if (!answer) return;
    if (!answer.ok) return refused(answer);
    setHasLeft(busy.current);
    const savedVersion =
      options.version === undefined ? 0 : Number(get(answer.value, "version", version));
    if (afterSave !== "keep") startFrom(afterSave === "clear" ? values : typed, savedVersion);
    await options.onSaved?.(answer.value, typed);
    if (afterSave === "stay") router.refresh();
  };

  // Registering writes the record's value over anything typed before the page's scripts loaded.
  // So that text is noted first, and put back once the form can see that it is an edit.
  const earlyText = useRef<Map<Path<Values>, string> | null>(new Map());
  const restoreEarlyText = useEffectEvent(() => {
    const typed = earlyText.current ?? [];
    earlyText.current = null;
    for (const [name, text] of typed) form.setValue(name, text as never, { shouldDirty: true });
  });
  useEffect(() => restoreEarlyText(), []);
  const keepingEarlyText = (name: Path<Values>): UseFormRegisterReturn => {
    const registered = form.register(name);
    const ref = (box: HTMLInputElement | null): void => {
      const wasTypedIn = box && "defaultValue" in box && box.value !== box.defaultValue;
      if (wasTypedIn) earlyText.current?.set(name, box.value);
      registered.ref(box);
    };
    return { ...registered, ref };
  };

  return {
    ...form,
    field: (name) => ({
      ...keepingEarlyText(name),
      error: get(errors, `${name}.message`) as string | undefined,
      // So that the server's first drawing is already filled in.
      defaultValue: get(seen.current.shown, name) as string | undefined,
    }),
    tick: (name) => ({
      ...form.register(name),
      defaultChecked: get(seen.current.shown, name) === true,
    }),
    submit: (event) => {
      form.clearErrors();
      return form.handleSubmit(save)(event);
    },
    pending: pending || hasLeft,
    unsaved: isDirty,
    problem,
    discard: () => startFrom(values, version),
    closing: (close) => () => (!isDirty || mayDiscardEdits()) && close(),
  };
}
