import Link from "next/link";
import type { ReactNode } from "react";
import type { CaseDetail } from "@/lib/views/inbox/case-detail";
import { Box, Words } from "./box";
import { Photos } from "./photos";
import { Messages } from "./transcript";

type Props = { detail: CaseDetail };

function ConversationLink({ detail: { conversation } }: Props): ReactNode {
  if (!conversation) return null;
  return (
    <Link
      href={`/conversations/${conversation.id}`}
      prefetch={false}
      aria-keyshortcuts="v"
      className="link"
    >
      Open the conversation
    </Link>
  );
}

function noWords({ refund }: CaseDetail): string {
  if (refund?.source === "staff") return "Nothing: staff started this refund.";
  return refund?.source === "api"
    ? "Nothing: this came through the API."
    : "Nothing in their own words.";
}

/** The words that opened the case, then whatever the customer has written since. */
function wordsOf({ customerWords, conversation, openedAt }: CaseDetail): string[] {
  const said =
    conversation?.lines.filter(({ author, isPhoto }) => author === "customer" && !isPhoto) ?? [];
  const opening = customerWords ?? said.findLast(({ at }) => at <= openedAt)?.text;
  const since = said.filter(({ at }) => at > openedAt).map(({ text }) => text);
  // The form posts its own message, which ends with the same words, just after the case opens.
  return opening
    ? [opening, ...new Set(since.filter((text) => !text.endsWith(opening)))]
    : [...new Set(since)];
}

export function CustomerBox({ detail }: Props): ReactNode {
  const { conversation, refund } = detail;
  const [opening, ...since] = wordsOf(detail);
  return (
    <Box title="The customer says" unverified aside={<ConversationLink detail={detail} />}>
      {opening ? (
        <Words>
          <p>“{opening}”</p>
          {since.map((text) => (
            <p key={text}>
              <span className="text-muted">Later: </span>“{text}”
            </p>
          ))}
        </Words>
      ) : (
        <p className="text-muted">{noWords(detail)}</p>
      )}
      {refund?.claimed && (
        <p className={refund.claimed === refund.proposed ? "text-muted" : "font-medium text-warn"}>
          {refund.source === "agent" ? "The assistant says that they asked" : "Asked"} for{" "}
          {refund.claimed}; the rule gives {refund.proposed}.
        </p>
      )}
      <Photos ids={conversation?.photoIds ?? []} />
    </Box>
  );
}

export function ConversationBox({ detail }: Props): ReactNode {
  const { conversation } = detail;
  if (!conversation) return null;
  return (
    <Box title="The conversation" aside={<ConversationLink detail={detail} />}>
      <Messages lines={conversation.lines} className="max-h-[max(14rem,100dvh-26rem)]" />
      <Photos ids={conversation.photoIds} />
    </Box>
  );
}

export function AssistantBox({ detail: { assistantNotes } }: Props): ReactNode {
  if (assistantNotes.length === 0) return null;
  return (
    <Box title="The assistant's note (unverified)" unverified>
      <Words>
        {assistantNotes.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </Words>
    </Box>
  );
}

export function DraftBox({ detail: { draft, customer } }: Props): ReactNode {
  if (!draft) return null;
  return (
    <Box title="The assistant's email (unverified)" unverified aside={`To ${customer.email}`}>
      <p className="font-medium">{draft.subject}</p>
      <p className="whitespace-pre-wrap">{draft.body}</p>
    </Box>
  );
}

export function OrderNoteBox({ detail: { orderNote } }: Props): ReactNode {
  if (!orderNote) return null;
  return (
    <Box title="Note on the order (unverified)" unverified>
      <Words>{orderNote}</Words>
    </Box>
  );
}
