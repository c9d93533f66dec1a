"use client";

import { ArrowUp, ImagePlus, ReceiptText } from "lucide-react";
import { type ReactNode, type SyntheticEvent, useEffect, useEffectEvent, useRef } from "react";
import { Button } from "@/components/ui/button";
import { useSay } from "@/components/ui/language";
import { Notice } from "@/components/ui/states";
import { MAX_MESSAGE_LENGTH } from "@/lib/domain/message-limit";
import { PHOTO_TYPES } from "@/lib/domain/photo-limits";
import { BrandButton } from "./brand";
import { shrink } from "./upload-photo";
import type { Content } from "./use-outbox";

interface ComposerProps {
  draft: string;
  setDraft(draft: string): void;
  /** True while a first message has yet to name the conversation that the next belongs to. */
  held: boolean;
  onSend(content: Content): void;
  onForm(): void;
}

export function Composer({ draft, setDraft, held, onSend, onForm }: ComposerProps): ReactNode {
  const say = useSay();
  const box = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  // On a slow line, people start typing before the scripts have loaded.
  const keepEarlyText = useEffectEvent(() => setDraft(box.current?.value ?? ""));
  useEffect(() => keepEarlyText(), []);
  const text = draft.trim();
  const over = text.length - MAX_MESSAGE_LENGTH;
  const ready = text !== "" && over <= 0 && !held;

  const send = (event: SyntheticEvent): void => {
    event.preventDefault();
    if (!ready) return;
    onSend({ text });
    setDraft("");
    box.current?.focus();
  };
  const attach = async (file: File | undefined): Promise<void> => {
    if (file) onSend({ photo: await shrink(file) });
  };

  return (
    <form method="post" onSubmit={send} className="flex flex-col gap-2">
      <Notice tone="bad">
        {over > 0 && say("chat.too_long", { over, most: MAX_MESSAGE_LENGTH })}
      </Notice>
      <div className="rounded-2xl border bg-surface shadow-xs outline-accent has-[textarea:focus-visible]:outline-2">
        <textarea
          ref={box}
          aria-label={say("chat.message")}
          aria-invalid={over > 0}
          placeholder={say("chat.write")}
          dir="auto"
          rows={1}
          enterKeyHint="send"
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
            send(event);
          }}
          className="field-sizing-content block max-h-36 w-full resize-none px-3.5 pt-3 pb-1 text-base outline-none placeholder:text-muted md:text-sm"
        />
        <div className="flex items-center p-1.5">
          <Button variant="quiet" onClick={onForm}>
            <ReceiptText size={16} aria-hidden /> {say("chat.form")}
          </Button>
          <Button variant="quiet" disabled={held} onClick={() => picker.current?.click()}>
            <ImagePlus size={16} aria-hidden />{" "}
            <span className="max-[379px]:sr-only">{say("chat.add_photo")}</span>
          </Button>
          <input
            ref={picker}
            type="file"
            hidden
            accept={PHOTO_TYPES.join(",")}
            onChange={({ target }) => {
              void attach(target.files?.[0]);
              target.value = "";
            }}
          />
          <BrandButton
            type="submit"
            aria-label={say("chat.send")}
            disabled={!ready}
            className="ml-auto w-10 shrink-0 px-0!"
          >
            <ArrowUp size={18} aria-hidden />
          </BrandButton>
        </div>
      </div>
    </form>
  );
}
