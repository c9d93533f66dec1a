"use client";

import { clsx } from "clsx";
import { ChevronLeft, UserRound } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { callPerson } from "@/app/(customer)/chat/actions";
import { Notice } from "@/components/ui/states";
import { maskCardNumbers } from "@/lib/domain/card-numbers";
import type { RefundCard } from "@/lib/views/chat/cards";
import type { ChatMessage, ChatThread } from "@/lib/views/chat/thread";
import { BrandHeader, HeaderButton } from "./brand";
import { Composer } from "./composer";
import { FormFollowUp } from "./form-follow-up";
import { GuidedForm, type SentForm } from "./guided-form";
import { Home } from "./home";
import { OutgoingMessage } from "./message";
import { rowsOf } from "./paged";
import { type Disputed, PaneActionsContext } from "./request-actions";
import { threadPath, useChatPages, useChatRequest, useSession } from "./session";
import { Thread } from "./thread";
import { type Content, type Outgoing, useOutbox } from "./use-outbox";

const STAFF_STATUS = {
  none: undefined,
  waiting: "Waiting for our staff",
  reading: "Your messages go to our staff",
  here: "Our staff are here",
};

/**
 * The stream can bring a stored message before the answer to sending it, and it must not show
 * twice.
 */
function hasArrived({ text, afterSeq, error }: Outgoing, stored: ChatMessage[]): boolean {
  const isIt = (message: ChatMessage): boolean =>
    text === undefined ? message.photoId !== null : message.text === maskCardNumbers(text);
  return (
    error === null &&
    stored.some(
      (message) => message.seq > afterSeq && message.author === "customer" && isIt(message),
    )
  );
}

interface PaneProps {
  conversationId: string | null;
  onOpen(conversationId: string | null): void;
  onClose?(): void;
  notice: ReactNode;
  sidebar: ReactNode;
}

export function Pane({ conversationId, onOpen, onClose, notice, sidebar }: PaneProps): ReactNode {
  const { shop } = useSession();
  const thread = useChatPages<ChatThread>(conversationId && threadPath(conversationId));
  const outbox = useOutbox(onOpen);
  const person = useChatRequest(callPerson);
  // The form belongs to the conversation that it was opened in, and so closes when another is
  // chosen.
  const [formFor, setFormFor] = useState<string | null>();
  const [correcting, setCorrecting] = useState<RefundCard>();
  const [sent, setSent] = useState<SentForm | null>(null);
  const scroller = useRef<HTMLElement>(null);

  if (formFor !== undefined && formFor !== conversationId) setFormFor(undefined);
  const formIsOpen = formFor === conversationId;
  const stored = rowsOf(thread);
  const { progress = null, staff = "none" } = thread.data?.pages[0] ?? {};
  const waiting = outbox.waiting.filter(
    (message) =>
      (message.conversationId === null || message.conversationId === conversationId) &&
      !hasArrived(message, stored),
  );
  const isHome = conversationId === null && waiting.length === 0;

  const correct = (refund?: RefundCard): void => {
    setCorrecting(refund);
    setFormFor(conversationId);
  };
  const openForm = (): void => correct();
  const show = (id: string): void => {
    setFormFor(undefined);
    onOpen(id);
    scroller.current?.scrollTo({ top: 0 });
  };
  const send = (content: Content): void => {
    outbox.send(content, { conversationId, afterSeq: stored[0]?.seq ?? 0 });
    scroller.current?.scrollTo({ top: 0 });
  };
  const askForPerson = async (refusal?: Disputed): Promise<void> => {
    const answer = await person.run({ conversation_id: conversationId, ...refusal });
    if (!answer.ok) return;
    setSent(null);
    show(answer.value.conversationId);
  };
  const formSent = (form: SentForm): void => {
    setSent(form);
    show(form.conversationId);
  };

  const back = conversationId && (
    <HeaderButton aria-label="Back to your refunds and conversations" onClick={() => onOpen(null)}>
      <ChevronLeft size={20} aria-hidden />
    </HeaderButton>
  );
  return (
    <main className="flex min-w-0 flex-1 flex-col bg-surface">
      <BrandHeader
        name={shop.brand.name}
        status={STAFF_STATUS[staff] ?? "Refunds and help"}
        before={back}
        onClose={onClose}
      >
        <HeaderButton
          className="mr-1 border border-current/50 px-3"
          disabled={person.pending}
          onClick={() => askForPerson()}
        >
          <UserRound size={16} aria-hidden className="max-sm:hidden" /> Talk to a person
        </HeaderButton>
      </BrandHeader>
      {notice}
      <Notice tone="bad" className="rounded-none">
        {person.error}
      </Notice>
      {formIsOpen && (
        <GuidedForm
          conversationId={conversationId}
          correcting={correcting}
          onSent={formSent}
          onCancel={() => setFormFor(undefined)}
        />
      )}
      {/* A reversed column rests at its end, so new messages stay in view and earlier ones load without a jump. */}
      <section
        key={conversationId}
        ref={scroller}
        aria-label="Chat"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can only scroll what it can focus
        tabIndex={0}
        hidden={formIsOpen}
        className={clsx(
          "relative flex min-h-0 flex-1 overflow-y-auto -outline-offset-2",
          isHome ? "flex-col" : "flex-col-reverse",
        )}
      >
        <div className="mx-auto flex w-full max-w-3xl flex-col gap-1.5 p-4">
          <PaneActionsContext value={{ correct, dispute: askForPerson, disputing: person.pending }}>
            {isHome && <Home onForm={openForm}>{sidebar}</Home>}
            {conversationId && <Thread pages={thread} progress={progress} onForm={openForm} />}
          </PaneActionsContext>
          {sent?.conversationId === conversationId && (
            <FormFollowUp
              sent={sent}
              onChange={(next) => (next ? formSent(next) : setSent(null))}
            />
          )}
          {waiting.map((message) => (
            <OutgoingMessage key={message.requestId} message={message} outbox={outbox} />
          ))}
        </div>
      </section>
      <div hidden={formIsOpen} className="mx-auto w-full max-w-3xl px-3 pb-3">
        <Composer
          held={conversationId === null && waiting.some(({ error }) => !error)}
          onSend={send}
          onForm={openForm}
        />
      </div>
    </main>
  );
}
