"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { z } from "zod";
import { Badge } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { fetchJson } from "@/components/ui/fetch-json";
import { Textarea } from "@/components/ui/fields";
import { Form } from "@/components/ui/forms/form";
import { useDeskForm } from "@/components/ui/forms/use-desk-form";
import { TextLink } from "@/components/ui/links";
import { Notice } from "@/components/ui/states";
import { useToast } from "@/components/ui/toast";
import { useAction } from "@/components/ui/use-action";
import { useChanges } from "@/components/ui/use-changes";
import { text } from "@/lib/domain/input/fields";
import { MAX_MESSAGE_LENGTH } from "@/lib/domain/message-limit";
import type { Result } from "@/lib/domain/result";
import type { CommandInput } from "@/lib/support/cases/door";
import type { Transcript } from "@/lib/views/inbox/case-transcript";
import { sentWords } from "./case-words";
import { act } from "./command";
import { Photos } from "./photos";
import { submitOnCtrlEnter } from "./prompt-dialog";
import { Line, Log } from "./transcript";

function Composer({
  conversation,
  staffId,
  onChanged,
}: {
  conversation: Transcript;
  staffId: string;
  onChanged(): void;
}): ReactNode {
  const { id, takenOverBy, handedOver } = conversation;
  const latestSeq = conversation.lines.at(-1)?.seq ?? 0;
  const seen = { conversation_id: id, seen_seq: latestSeq };
  // A reply answers what was there when it was begun, until a refusal has told of anything newer.
  const [draft, setDraft] = useState({ seq: latestSeq, wasRefused: false });

  const toast = useToast();

  const { run, pending, error } = useAction((work: () => Promise<Result<unknown>>) =>
    work().finally(onChanged),
  );
  const form = useDeskForm({
    values: { text: "" },
    schema: z.object({ text: text(MAX_MESSAGE_LENGTH) }),
    toInput: ({ text }, { requestId }) => ({
      ...seen,
      seen_seq: draft.seq,
      request_id: requestId,
      text,
    }),
    async action(input: CommandInput<"replyInChat">) {
      const answer = await act("replyInChat", input).finally(onChanged);
      if (!answer.ok && answer.code === "unseen_message")
        setDraft({ seq: input.seen_seq, wasRefused: true });
      return answer;
    },
    afterSave: "clear",
    onSaved: (written) => toast({ text: sentWords(written) }),
  });
  if (draft.seq !== latestSeq && (draft.wasRefused || !form.unsaved))
    setDraft({ seq: latestSeq, wasRefused: false });
  return (
    <Form form={form} className="flex shrink-0 flex-col gap-2">
      <Notice tone="bad">{form.problem ?? error}</Notice>
      <Textarea
        label="Reply as a person"
        hint={
          takenOverBy
            ? "The assistant is silent until the conversation is handed back."
            : "Replying takes the conversation over."
        }
        {...form.field("text")}
        onKeyDown={submitOnCtrlEnter}
      />
      <div className="flex flex-wrap justify-end gap-2">
        {takenOverBy?.id !== staffId && (
          <Button
            disabled={pending}
            onClick={() => run(() => act("takeOver", { conversation_id: id }))}
          >
            Take over
          </Button>
        )}
        {(takenOverBy || handedOver) && (
          <Button
            disabled={pending}
            onClick={(event) => event.detail < 2 && run(() => act("handBack", seen))}
          >
            Hand back
          </Button>
        )}
        <Button type="submit" variant="primary" disabled={form.pending}>
          Send
        </Button>
      </div>
    </Form>
  );
}

export function Conversation({
  first,
  staffId,
}: {
  first: Transcript;
  staffId: string;
}): ReactNode {
  const { data, error, refetch, hasNextPage, fetchNextPage } = useInfiniteQuery({
    queryKey: ["conversation", first.id],
    queryFn: ({ pageParam }) =>
      fetchJson<Transcript>(`/api/console/conversations/${first.id}?before=${pageParam}`),
    initialPageParam: "",
    getNextPageParam: ({ hasEarlier, lines }) => (hasEarlier ? String(lines[0]?.seq) : null),
    initialData: { pages: [first], pageParams: [""] },
  });
  useChanges(`/api/console/events?customer=${first.customer.id}`, () => void refetch());
  const [conversation = first] = data.pages;
  const { id, title, customer, takenOverBy, handedOver } = conversation;
  return (
    <div className="mx-auto flex min-h-[28rem] w-full max-w-3xl flex-1 flex-col gap-3 p-4">
      <header className="flex shrink-0 flex-wrap items-center gap-2">
        <div className="mr-auto min-w-0">
          <h1 className="truncate font-semibold text-lg">{title}</h1>
          <TextLink href={`/customers/${customer.id}`}>{customer.email}</TextLink>
        </div>
        {takenOverBy ? (
          <Badge tone="accent">{takenOverBy.name} has it</Badge>
        ) : (
          handedOver && <Badge tone="warn">Needs a person</Badge>
        )}
        {handedOver && (
          <ButtonLink size="small" href={`/inbox?conversation=${id}`} prefetch={false}>
            Open in the inbox
          </ButtonLink>
        )}
      </header>
      <Notice tone="bad">{error?.message}</Notice>
      <Log
        className="flex-1 basis-0 rounded-lg border bg-surface p-3"
        before={
          hasNextPage && (
            <Button variant="quiet" onClick={() => fetchNextPage()}>
              Show earlier messages
            </Button>
          )
        }
      >
        {data.pages
          .toReversed()
          .flatMap((page) => page.lines)
          .map((line) => (
            <Line key={line.seq} line={line} />
          ))}
      </Log>
      <Photos ids={conversation.photoIds} />
      <Composer conversation={conversation} staffId={staffId} onChanged={refetch} />
    </div>
  );
}
