"use client";

import { type ReactNode, useRef } from "react";
import { Button } from "./button";
import { Input, Textarea } from "./fields";
import { useToast } from "./toast";

/** A link, token or snippet to take elsewhere. */
export function CopyField({ label, value }: { label: string; value: string }): ReactNode {
  const toast = useToast();
  const input = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const lines = value.split("\n").length;
  const copy = async (): Promise<void> => {
    input.current?.select();
    // Browsers give the clipboard only to HTTPS and loopback pages.
    const copied = await navigator.clipboard?.writeText(value).then(
      () => true,
      () => false,
    );
    toast({ text: copied ? "Copied." : "It is selected: copy it with your keyboard." });
  };
  return (
    <div className="flex items-end gap-2">
      {lines > 1 ? (
        <Textarea
          ref={input}
          label={label}
          value={value}
          readOnly
          rows={lines}
          wrap="off"
          className="flex-1 [&>textarea]:font-mono"
        />
      ) : (
        <Input ref={input} label={label} value={value} readOnly className="flex-1" />
      )}
      <Button onClick={copy}>Copy</Button>
    </div>
  );
}
