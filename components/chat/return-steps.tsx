"use client";

import { type FormEvent, type ReactNode, useRef, useState } from "react";
import { sayPosted } from "@/app/(customer)/chat/actions";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/fields";
import { useSay } from "@/components/ui/language";
import { Notice } from "@/components/ui/states";
import { PHOTO_TYPES } from "@/lib/domain/photo-limits";
import type { Sending } from "@/lib/views/chat/return-card";
import { useChatAction, useChatRequest } from "./session";
import { shrink, uploadPhoto } from "./upload-photo";

function Posting({ sending }: { sending: Sending }): ReactNode {
  const { returnId: return_id, conversationId, tracking, hasProof } = sending;
  const say = useSay();
  const [typed, setTyped] = useState<string | null>(null);
  const picker = useRef<HTMLInputElement>(null);
  const number = useChatAction(sayPosted);
  const proof = useChatRequest(
    async (sent: { request_id: string; photo: File; name: string }, pass) => {
      const where = conversationId ? { conversation_id: conversationId } : {};
      const photo = await shrink(sent.photo);
      const stored = await uploadPhoto({ ...where, photo, request_id: sent.request_id }, pass);
      return stored.ok ? sayPosted({ return_id, photo_seq: stored.value.seq }, pass) : stored;
    },
  );
  const save = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    if (typed?.trim() && (await number.run({ return_id, tracking: typed })).ok) setTyped(null);
  };
  return (
    <>
      <p aria-live="polite" className="empty:hidden">
        {[tracking && say("return.tracking_is", { tracking }), hasProof && say("return.has_proof")]
          .filter(Boolean)
          .join(" ")}
      </p>
      {typed === null ? (
        <div className="flex flex-wrap gap-2">
          <Button onClick={() => setTyped(tracking ?? "")}>
            {say(tracking ? "return.change_tracking" : "return.add_tracking")}
          </Button>
          <Button disabled={proof.pending} onClick={() => picker.current?.click()}>
            {say("return.add_proof")}
          </Button>
        </div>
      ) : (
        <form method="post" className="flex flex-wrap items-end gap-2" onSubmit={save}>
          <Input
            label={say("return.tracking")}
            className="w-full"
            maxLength={60}
            autoComplete="off"
            autoFocus
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
          <Button type="submit" variant="primary" disabled={number.pending || !typed.trim()}>
            {say("return.save")}
          </Button>
          <Button variant="quiet" onClick={() => setTyped(null)}>
            {say("return.cancel")}
          </Button>
        </form>
      )}
      <input
        ref={picker}
        type="file"
        hidden
        accept={PHOTO_TYPES.join()}
        onChange={({ target }) => {
          const photo = target.files?.[0];
          if (photo) void proof.run({ photo, name: photo.name });
          target.value = "";
        }}
      />
      <Notice tone="bad">{(typed !== null && number.error) || proof.error}</Notice>
    </>
  );
}

export function ReturnSteps({ sending }: { sending: Sending }): ReactNode {
  const say = useSay();
  const { number, to } = sending;
  const title = say("return.title", { number });
  const link = (href: string, words: string): ReactNode => (
    <a href={href} target="_blank" rel="noreferrer" className="link">
      {words}
    </a>
  );
  return (
    <section aria-label={title} className="flex flex-col gap-2 border-t pt-2">
      <p className="font-semibold">{title}</p>
      <p>{say(sending.says)}</p>
      {to?.address && (
        <p className="whitespace-pre-line rounded-lg bg-sunken px-3 py-2">{to.address}</p>
      )}
      {to && (
        <p className="flex flex-wrap gap-x-4">
          {to.labelUrl && link(to.labelUrl, say("return.get_label"))}
          {link(to.slipPath, say("return.print_slip"))}
        </p>
      )}
      <Posting sending={sending} />
    </section>
  );
}
