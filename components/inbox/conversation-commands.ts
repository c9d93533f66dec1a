import { MAX_MESSAGE_LENGTH } from "@/lib/domain/message-limit";
import type { CaseDetail } from "@/lib/views/inbox/case-detail";
import { sentWords } from "./case-words";
import { act, type Command, type Prompt, present, reporting } from "./command";

/** The dialog covers the timeline, so it repeats the customer's last words. */
function messagePrompt({ entries }: CaseDetail, title: string, submit: string): Prompt {
  const said = entries.flatMap((entry) => (entry.kind === "message" ? entry.line : []));
  const last = said.findLast(({ author, text }) => author === "customer" && text);
  return {
    title,
    description: last && `The customer last wrote: “${last.text}”`,
    label: "Message to the customer",
    multiline: true,
    toCustomer: true,
    maxLength: MAX_MESSAGE_LENGTH,
    submit: () => submit,
  };
}

function sending(
  { id }: CaseDetail,
  name: "write" | "ask" | "replyAndClose",
  outcome?: string,
): Command["run"] {
  return ({ text, sent }) =>
    reporting(act(name, { ...sent, case_id: id, text }), (written) => ({
      text: sentWords(written),
      outcome,
    }));
}

export function askCommand(detail: CaseDetail, label = "Ask customer"): Command {
  return {
    key: "c",
    label,
    prompt: messagePrompt(detail, "Ask the customer", "Send, and put aside until they answer"),
    run: sending(detail, "ask", "asked"),
  };
}

/** What can be said on any case, open or closed, without deciding it. */
export function writingCommands(detail: CaseDetail): Command[] {
  return [
    {
      key: "b",
      label: "Write",
      prompt: messagePrompt(detail, "Write to the customer", "Send"),
      run: sending(detail, "write"),
    },
    {
      key: "i",
      label: "Note",
      prompt: {
        title: "Add a private note",
        label: "Note, which only staff can read",
        multiline: true,
        maxLength: MAX_MESSAGE_LENGTH,
        submit: () => "Add the note",
      },
      run: ({ text, sent }) =>
        reporting(act("note", { ...sent, case_id: detail.id, text }), { text: "Noted." }),
    },
  ];
}

/** A one-key decision, with words to the customer in the same step. */
export function withMessage(detail: CaseDetail, decision: Command): Command {
  return {
    key: "s",
    label: "With a message",
    prompt: messagePrompt(
      detail,
      `${decision.label}, with a message`,
      `${decision.label}, and send`,
    ),
    run: (given) =>
      decision.run({ ...given, text: "", sent: { ...given.sent, message: given.text } }),
  };
}

export function handOverCommands(detail: CaseDetail, staffId: string): Command[] {
  const { id, subjectId, conversation } = detail;
  return present(
    {
      key: "a",
      label: "Reply and close",
      variant: "primary",
      prompt: messagePrompt(detail, "Reply and close", "Send and close"),
      run: sending(detail, "replyAndClose", "handled"),
    },
    askCommand(detail, "Reply and wait"),
    conversation?.takenOverBy?.id !== staffId && {
      key: "h",
      label: "Take over",
      run: ({ sent }) =>
        reporting(act("takeOver", { ...sent, conversation_id: subjectId }), {
          text: "It is yours. The assistant is silent until you hand it back.",
        }),
    },
    {
      key: "d",
      label: conversation?.takenOverBy ? "Hand back" : "Close",
      run: ({ sent }) =>
        reporting(act("close", { ...sent, case_id: id }), {
          text: "Closed. The desk answers this customer again.",
          outcome: "handled",
        }),
    },
  );
}
