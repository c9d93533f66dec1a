import { release, reply, take } from "@/app/(staff)/conversations/actions";
import { ask } from "@/app/(staff)/inbox/actions";
import { MAX_MESSAGE_LENGTH } from "@/lib/domain/message-limit";
import type { CaseDetail } from "@/lib/views/inbox/case-detail";
import type { Transcript } from "@/lib/views/inbox/case-transcript";
import { sentWords } from "./case-words";
import { type Command, type Prompt, present, reporting } from "./command";

export function seenSeq(conversation: Transcript | null): number {
  return conversation?.lines.at(-1)?.seq ?? 0;
}

/** The dialog covers the conversation, so it repeats the customer's last words. */
function messagePrompt(conversation: Transcript | null, title: string, submit: string): Prompt {
  const last = conversation?.lines.findLast(({ author, text }) => author === "customer" && text);
  const description = last && `The customer last wrote: “${last.text}”`;
  return {
    title,
    description,
    label: "Message to the customer",
    multiline: true,
    maxLength: MAX_MESSAGE_LENGTH,
    submit: () => submit,
  };
}

export function askCommand({ id, conversation }: CaseDetail): Command {
  return {
    key: "c",
    label: "Ask customer",
    prompt: messagePrompt(
      conversation,
      "Ask the customer",
      "Send, and put aside until they answer",
    ),
    run: ({ text, requestId }) =>
      reporting(
        ask({ request_id: requestId, case_id: id, seen_seq: seenSeq(conversation), text }),
        (written) => ({
          text: sentWords(written),
          outcome: "asked",
        }),
      ),
  };
}

export function handOverCommands(conversation: Transcript, staffId: string): Command[] {
  const seen = { conversation_id: conversation.id, seen_seq: seenSeq(conversation) };
  const replying =
    (next: "wait" | "hand_back", outcome: string): Command["run"] =>
    ({ text, requestId }) =>
      reporting(reply({ ...seen, request_id: requestId, text, next }), (written) => ({
        text: sentWords(written),
        outcome,
      }));
  return present(
    {
      key: "a",
      label: "Reply and close",
      variant: "primary",
      prompt: messagePrompt(conversation, "Reply and close", "Send and close"),
      run: replying("hand_back", "handled"),
    },
    {
      key: "c",
      label: "Reply and wait",
      prompt: messagePrompt(
        conversation,
        "Reply, and keep the conversation",
        "Send, and put aside until they answer",
      ),
      run: replying("wait", "replied"),
    },
    conversation.takenOverBy?.id !== staffId && {
      key: "h",
      label: "Take over",
      run: () =>
        reporting(take({ conversation_id: conversation.id }), {
          text: "It is yours. The assistant is silent until you hand it back.",
        }),
    },
    {
      key: "d",
      label: conversation.takenOverBy ? "Hand back" : "Close",
      run: () =>
        reporting(release(seen), {
          text: "Closed. The desk answers this customer again.",
          outcome: "handled",
        }),
    },
  );
}
