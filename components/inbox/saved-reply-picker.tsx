"use client";

import { useQuery } from "@tanstack/react-query";
import { type Context, createContext, type ReactNode, useContext, useRef, useState } from "react";
import { listReplies } from "@/app/(staff)/settings/chat/actions";
import { Select } from "@/components/ui/fields";
import type { DeskForm } from "@/components/ui/forms/use-desk-form";
import { type Blanks, fillBlanks } from "@/lib/domain/reply-blanks";
import { must } from "@/lib/domain/result";

/** What the page knows of the customer who is being written to. */
export const ReplyBlanks: Context<Blanks> = createContext<Blanks>({});

/** Adds a saved reply to what has been typed. Picking another replaces it, unless it was edited. */
export function SavedReplyPicker({ form }: { form: DeskForm<{ text: string }> }): ReactNode {
  const blanks = useContext(ReplyBlanks);
  const [picked, setPicked] = useState("");
  const added = useRef("");
  const { data: replies = [] } = useQuery({
    queryKey: ["saved-replies"],
    queryFn: async () => must(await listReplies({})),
    staleTime: 0,
  });
  if (replies.length === 0) return null;
  const pick = (id: string): void => {
    const own = form.getValues("text").replace(added.current, "").trim();
    added.current = fillBlanks(replies.find((reply) => reply.id === id)?.text ?? "", blanks);
    form.setValue("text", [own, added.current].filter(Boolean).join("\n\n"), { shouldDirty: true });
    form.clearErrors("text");
    setPicked(id);
  };
  return (
    <Select
      label="Saved reply"
      value={picked}
      onChange={({ target }) => pick(target.value)}
      onKeyDown={({ key, ctrlKey, metaKey, repeat, currentTarget }) => {
        if (key === "Enter" && (ctrlKey || metaKey) && !repeat) currentTarget.form?.requestSubmit();
      }}
    >
      <option value="">None</option>
      {replies.map(({ id, title }) => (
        <option key={id} value={id}>
          {title}
        </option>
      ))}
    </Select>
  );
}
