"use client";

import { clsx } from "clsx";
import { ChevronLeft, UserRound } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { callPerson } from "@/app/(customer)/chat/actions";
import { useSay } from "@/components/ui/language";
import { Notice } from "@/components/ui/states";
import type { RefundCard } from "@/lib/views/chat/cards";
import type { ChatThread } from "@/lib/views/chat/thread";
import { BrandHeader, HeaderButton } from "./brand";
import { Composer } from "./composer";
import { FormFollowUp } from "./form-follow-up";
import { GuidedForm, type SentForm } from "./guided-form";
import { Home } from "./home";
import { LanguageMenu } from "./language-menu";
import { OutgoingMessage } from "./message";
import { rowsOf } from "./paged";
import { type Disputed, PaneActionsContext } from "./request-actions";
import { threadPath, useChatPages, useChatRequest, useSession } from "./session";
import { Thread } from "./thread";
import { useBegun } from "./use-begun";
import { useMarkRead } from "./use-mark-read";
import { type Content, useOutbox } from "./use-outbox";

/** What is on screen: the first page or a conversation, and whether the form is over it. */
export interface Place {
  conversationId: string | null;
  form: boolean;
}

interface PaneProps {
  place: Place;
  onGo(place: Place): void;
  onClose?(): void;
  notice: ReactNode;
  sidebar: ReactNode;
}

export function Pane({ place, onGo, onClose, notice, sidebar }: PaneProps): ReactNode {
  const say = useSay();
  const { conversationId, form: formIsOpen } = place;
  const { shop, pass } = useSession();
  const thread = useChatPages<ChatThread>(conversationId && threadPath(conversationId));
  const person = useChatRequest(callPerson);
  const { text, correcting, formDraft, formKey, keep, keepForm, carryTo } =
    useBegun(conversationId);
  const [sent, setSent] = useState<SentForm | null>(null);
  const scroller = useRef<HTMLElement>(null);

  const open = (id: string | null): void => onGo({ conversationId: id, form: false });
  const outbox = useOutbox((id) => {
    // They have moved on meanwhile, and find it in the list.
    if (conversationId !== null || formIsOpen) return;
    carryTo(id);
    open(id);
  });

  const stored = rowsOf(thread);
  const latest = thread.data?.pages[0];
  const { progress = null, staff = "none", locale } = latest ?? {};
  useMarkRead(conversationId, formIsOpen ? undefined : latest);
  const waiting = outbox.waitingIn(conversationId, stored);
  const isHome = conversationId === null && waiting.length === 0;

  const correct = (refund?: RefundCard): void => {
    keep({ correcting: refund });
    onGo({ conversationId, form: true });
  };
  const openForm = (): void => correct();
  const show = (id: string): void => {
    if (conversationId === null) {
      carryTo(id);
      if (waiting.every(({ error }) => error)) outbox.adopt(id);
    }
    open(id);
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
    <HeaderButton aria-label={say("chat.back")} onClick={() => open(null)}>
      <ChevronLeft size={20} aria-hidden />
    </HeaderButton>
  );
  return (
    <main className="flex min-w-0 flex-1 flex-col bg-surface">
      <BrandHeader
        name={shop.brand.name}
        status={say(`chat.staff_${staff}`)}
        before={back}
        onClose={onClose}
      >
        <HeaderButton
          className="mr-1 border border-current/50 px-3 max-[359px]:px-2 max-[359px]:text-xs"
          disabled={person.pending}
          onClick={() => askForPerson()}
        >
          <UserRound size={16} aria-hidden className="max-sm:hidden" /> {say("chat.person")}
        </HeaderButton>
      </BrandHeader>
      {notice}
      <Notice tone="bad" className="rounded-none">
        {person.error}
      </Notice>
      {formIsOpen && (
        <GuidedForm
          key={formKey}
          conversationId={conversationId}
          correcting={correcting}
          draft={formDraft}
          onDraft={keepForm}
          onSent={(form) => {
            keepForm(null);
            formSent(form);
          }}
          onCancel={() => {
            // The next request may be about another order.
            keepForm({ order: null });
            open(conversationId);
          }}
        />
      )}
      {/* A reversed column rests at its end, so new messages stay in view and earlier ones load without a jump. */}
      <section
        key={conversationId}
        ref={scroller}
        aria-label={say("chat.region")}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can only scroll what it can focus
        tabIndex={0}
        hidden={formIsOpen}
        className={clsx(
          "relative flex min-h-0 flex-1 overflow-y-auto -outline-offset-2",
          isHome ? "flex-col" : "flex-col-reverse",
        )}
      >
        <div className="mx-auto flex w-full min-w-0 max-w-3xl flex-col gap-1.5 p-4">
          <PaneActionsContext value={{ correct, dispute: askForPerson, disputing: person.pending }}>
            {isHome && <Home onForm={openForm}>{sidebar}</Home>}
            {conversationId && (
              <Thread {...{ conversationId, locale, progress }} pages={thread} onForm={openForm} />
            )}
          </PaneActionsContext>
          {sent?.conversationId === conversationId && (
            <FormFollowUp
              sent={sent}
              // A slow answer must not close a form that has been opened meanwhile.
              onChange={(next) =>
                next && next.conversationId !== conversationId ? formSent(next) : setSent(next)
              }
            />
          )}
          {waiting.map((message) => (
            <OutgoingMessage key={message.requestId} message={message} outbox={outbox} />
          ))}
        </div>
      </section>
      <div hidden={formIsOpen} className="mx-auto w-full max-w-3xl px-3">
        <Composer
          draft={text}
          setDraft={(next) => keep({ text: next })}
          held={conversationId === null && waiting.some(({ error }) => !error)}
          onSend={send}
          onForm={openForm}
        />
      </div>
      <div className="px-3 py-0.5">
        <LanguageMenu pass={pass} />
      </div>
    </main>
  );
}
