"use server";

import { z } from "zod";
import { messageInput } from "@/lib/agent/accept-message";
import { takeMessage } from "@/lib/agent/admit-message";
import { id } from "@/lib/domain/input/fields";
import { postingInput, wishInput } from "@/lib/domain/input/returns";
import { mapResult, ok } from "@/lib/domain/result";
import { confirmChange } from "@/lib/refunds/order-changes/confirm-change";
import { declineChange } from "@/lib/refunds/order-changes/decline-change";
import { restoreChange } from "@/lib/refunds/order-changes/restore-change";
import { CHAT_ALLOWANCES } from "@/lib/support/conversations/allowances";
import { askForPerson } from "@/lib/support/conversations/ask-for-person";
import { conversationBegunBy } from "@/lib/support/conversations/find-sent";
import { formInput, personRequest } from "@/lib/support/conversations/inputs";
import { chooseEnding } from "@/lib/support/conversations/own-ending";
import { withdrawRequest } from "@/lib/support/conversations/own-request";
import { reportPosting } from "@/lib/support/conversations/own-return";
import { submitForm } from "@/lib/support/conversations/submit-form";
import { markRead } from "@/lib/support/conversations/unread";
import { customerAction } from "@/lib/web/actions";

export const sendMessage = customerAction(
  messageInput,
  async (desk, customer, input) => {
    const accepted = await takeMessage(desk, customer.id, input);
    if (!accepted.ok) return accepted;
    const { conversationId, runId } = accepted.value;
    const { messageSeq } = await desk.db.run.findUniqueOrThrow({
      where: { id: runId },
      select: { messageSeq: true },
    });
    return ok({ conversationId, seq: messageSeq });
  },
  CHAT_ALLOWANCES.messages,
);

export const findSent = customerAction(
  z.object({ request_ids: z.array(id).max(200) }),
  async (desk, customer, { request_ids }) =>
    ok(await conversationBegunBy(desk.db, customer.id, request_ids)),
);

export const readUpTo = customerAction(
  z.object({ conversation_id: id, seq: z.int32() }),
  async (desk, { id: customerId }, { conversation_id: conversationId, seq }) =>
    ok(await markRead(desk.db, { customerId, conversationId, seq })),
);

export const sendForm = customerAction(
  formInput,
  (desk, customer, form) => submitForm(desk, customer.id, form),
  CHAT_ALLOWANCES.forms,
);

export const callPerson = customerAction(
  personRequest,
  (desk, customer, input) => askForPerson(desk, customer.id, input),
  CHAT_ALLOWANCES.people,
);

export const withdraw = customerAction(z.object({ refund_id: id }), (desk, customer, input) =>
  withdrawRequest(desk, customer.id, input.refund_id),
);

export const sayPosted = customerAction(
  postingInput,
  (desk, customer, input) => reportPosting(desk, customer.id, input),
  CHAT_ALLOWANCES.forms,
);

export const choose = customerAction(
  wishInput,
  (desk, customer, input) => chooseEnding(desk, customer.id, input),
  CHAT_ALLOWANCES.forms,
);

const ANSWERS = { confirm: confirmChange, decline: declineChange, restore: restoreChange };

export const answerChange = customerAction(
  z.object({
    change_id: id,
    conversation_id: id.nullish(),
    answer: z.enum(["confirm", "decline", "restore"]),
  }),
  async (desk, customer, { change_id, conversation_id, answer }) =>
    mapResult(await ANSWERS[answer](desk, customer.id, change_id, conversation_id), () => null),
);
