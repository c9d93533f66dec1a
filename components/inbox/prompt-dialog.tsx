"use client";

import { type KeyboardEvent, type ReactNode, useState } from "react";
import { Button, Kbd } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Input, Textarea } from "@/components/ui/fields";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/states";
import { clip } from "@/lib/domain/words";
import type { Prompt } from "./command";

interface PromptDialogProps {
  prompt: Prompt;
  pending: boolean;
  error: string | null;
  onSubmit(text: string): void;
  onClose(): void;
}

export function submitOnCtrlEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.repeat)
    event.currentTarget.form?.requestSubmit();
}

export function PromptDialog({
  prompt,
  pending,
  error,
  onSubmit,
  onClose,
}: PromptDialogProps): ReactNode {
  const [text, setText] = useState("");
  const { title, description, label, multiline, maxLength, optional, numeric } = prompt;
  const field = {
    label,
    maxLength,
    required: !optional,
    value: text,
    onChange: (event: { target: { value: string } }) => setText(event.target.value),
  };
  return (
    <Dialog title={title} description={description && clip(description, 400)} onClose={onClose}>
      <Form onSubmit={() => onSubmit(text)}>
        {multiline ? (
          <Textarea {...field} onKeyDown={submitOnCtrlEnter} />
        ) : (
          <Input {...field} inputMode={numeric ? "decimal" : "text"} autoComplete="off" />
        )}
        <Notice tone="bad">{error}</Notice>
        <Button type="submit" variant="primary" disabled={pending}>
          {prompt.submit(text)}
          <span aria-hidden>
            <Kbd>{multiline ? "Ctrl ↵" : "↵"}</Kbd>
          </span>
        </Button>
      </Form>
    </Dialog>
  );
}
