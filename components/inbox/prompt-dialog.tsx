"use client";

import type { KeyboardEvent, ReactNode } from "react";
import { z } from "zod";
import { Kbd } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Input, Textarea } from "@/components/ui/fields";
import { Form, Submit } from "@/components/ui/forms/form";
import { useDeskForm } from "@/components/ui/forms/use-desk-form";
import { text } from "@/lib/domain/input/fields";
import { withoutBlanks } from "@/lib/domain/reply-blanks";
import { ok, type Result } from "@/lib/domain/result";
import { readTypedAmount } from "@/lib/domain/typed-amount";
import { clip } from "@/lib/domain/words";
import type { Prompt } from "./command";
import { SavedReplyPicker } from "./saved-reply-picker";

interface PromptDialogProps {
  prompt: Prompt;
  onSubmit(text: string): Promise<Result<unknown>>;
  onClose(): void;
}

export function submitOnCtrlEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.repeat)
    event.currentTarget.form?.requestSubmit();
}

export function PromptDialog({ prompt, onSubmit, onClose }: PromptDialogProps): ReactNode {
  const { title, description, label, multiline, maxLength, optional, currency } = prompt;
  const read = (typed: string): Result<string> =>
    currency ? readTypedAmount(typed, currency) : ok(typed);
  const words = optional ? z.string().max(maxLength) : text(maxLength);
  const form = useDeskForm({
    values: { text: "" },
    schema: z.object({ text: prompt.toCustomer ? withoutBlanks(words) : words }),
    toInput(typed, { complain }) {
      const given = read(typed.text);
      return given.ok ? { text: given.value } : complain("text", given.message);
    },
    action: (input: { text: string }) => onSubmit(input.text),
    afterSave: "keep",
  });
  const field = { label, ...form.field("text") };
  const typed = read(form.watch("text"));
  return (
    <Dialog title={title} description={description && clip(description, 400)} onClose={onClose}>
      <Form form={form}>
        {multiline ? (
          <Textarea {...field} onKeyDown={submitOnCtrlEnter} />
        ) : (
          <Input {...field} inputMode={currency ? "decimal" : "text"} autoComplete="off" />
        )}
        {prompt.toCustomer && <SavedReplyPicker form={form} />}
        <Submit form={form} className="*:flex-1">
          {prompt.submit(typed.ok ? typed.value : "")}
          <span aria-hidden>
            <Kbd>{multiline ? "Ctrl ↵" : "↵"}</Kbd>
          </span>
        </Submit>
      </Form>
    </Dialog>
  );
}
