import type { ReactNode } from "react";
import { TextLink } from "@/components/ui/links";
import type { CaseDetail } from "@/lib/views/inbox/case-detail";
import type { TranscriptLine } from "@/lib/views/inbox/case-transcript";
import { Box, Words } from "./box";
import { Photos } from "./photos";
import { Entry, Log } from "./transcript";

type Props = { detail: CaseDetail };

function ConversationLink({ detail: { conversation } }: Props): ReactNode {
  if (!conversation) return null;
  return (
    <TextLink href={`/conversations/${conversation.id}`} aria-keyshortcuts="v">
      Open the conversation
    </TextLink>
  );
}

function noWords({ refund }: CaseDetail): string {
  if (refund?.source === "staff") return "Nothing: staff started this refund.";
  return refund?.source === "api"
    ? "Nothing: this came through the API."
    : "Nothing in their own words.";
}

/** The words that asked for this, then what the customer and staff have said to each other since. */
function exchangeOf({ customerWords, entries, askedAt }: CaseDetail): {
  opening?: string;
  since: TranscriptLine[];
} {
  const said = entries
    .flatMap((entry) => (entry.kind === "message" ? entry.line : []))
    .filter(({ author, isPhoto }) => (author === "customer" || author === "staff") && !isPhoto);
  const before = said.findLast(({ at, author }) => author === "customer" && at <= askedAt);
  return { opening: customerWords ?? before?.text, since: said.filter(({ at }) => at > askedAt) };
}

export function CustomerBox({ detail }: Props): ReactNode {
  const { refund } = detail;
  const { opening, since } = exchangeOf(detail);
  return (
    <Box title="The customer says" unverified aside={<ConversationLink detail={detail} />}>
      {opening || since.length > 0 ? (
        <Words>
          {opening && <p>“{opening}”</p>}
          {since.map(({ seq, staffName, text }) => (
            <p key={seq} className={staffName ? "text-muted" : undefined}>
              <span className="text-muted">{staffName ? `${staffName} wrote` : "Later"}: </span>“
              {text}”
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
      <Photos ids={detail.photoIds} />
    </Box>
  );
}

/** All that has happened. While the case is a conversation, it has the room. */
export function TimelineBox({ detail }: Props): ReactNode {
  const talk = detail.kind === "handoff";
  return (
    <Box title="Timeline" aside={talk && <ConversationLink detail={detail} />}>
      <Log className={talk ? "max-h-[max(14rem,100dvh-26rem)]" : "max-h-44"}>
        {detail.entries.map((entry) => (
          <Entry key={entry.key} entry={entry} />
        ))}
      </Log>
      {talk && <Photos ids={detail.photoIds} />}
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
