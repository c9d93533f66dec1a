import { z } from "zod";
import { audit } from "@/lib/db/audit";
import { newId } from "@/lib/db/ids";
import { once } from "@/lib/db/once";
import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings, type VersionedSettings } from "@/lib/desk/settings/read";
import type { StaffActor } from "@/lib/domain/actor";
import { freeText, id, locale } from "@/lib/domain/input/fields";
import { MAX_MESSAGE_LENGTH } from "@/lib/domain/message-limit";
import { ok, type Result } from "@/lib/domain/result";
import { taskClassOf } from "@/lib/domain/task-class";
import { ownConversation } from "@/lib/support/conversations/own-conversation";
import { customerWrote } from "@/lib/threads/case-news";
import { takeFirstAnswer } from "@/lib/threads/first-answer";
import { postMessage } from "@/lib/threads/post-message";
import { whyNoModel } from "./availability";

export const messageInput = z.object({
  text: freeText(MAX_MESSAGE_LENGTH),
  request_id: id,
  conversation_id: id.nullish(),
  locale: locale.nullish(),
});

export interface Accepted {
  conversationId: string;
  runId: string;
}

export interface AcceptOptions {
  /** Whose request ids this one is compared with. By default, the customer's own. */
  keyScope?: string;
  /** The version to run under, if not the current one. */
  settings?: VersionedSettings;
  /** Who sent it in the customer's name. */
  caller?: { staff: StaffActor; byPerson: boolean };
}

/** The caller holds the conversation's lock. */
export async function queueRun(
  desk: Desk,
  tx: Tx,
  settings: VersionedSettings,
  said: { customerId: string; conversationId: string; text: string; byMail?: boolean },
): Promise<string> {
  const { customerId, conversationId, text, byMail = false } = said;
  const id = newId("run");
  const now = desk.clock.now();
  const messageSeq = await postMessage(tx, {
    conversationId,
    author: "customer",
    text,
    byMail,
    createdAt: now,
  });
  const model = whyNoModel(desk, settings) ? null : desk.model;
  await tx.$executeRaw`
    INSERT INTO "Run" (id, "conversationId", "customerId", "messageSeq", mode, "taskClass",
      "settingsVersion", "limitsOwner", model, scripted, state, currency, "byMail", "createdAt")
    VALUES (${id}, ${conversationId}, ${customerId}, ${messageSeq}, ${model ? settings.mode : "guided"}, ${taskClassOf(text)}, ${settings.version},
      ${settings.author}, ${model?.name ?? null}, ${model?.scripted ?? false}, 'queued', ${settings.model.currency}, ${byMail}, ${now})`;
  return id;
}

export function keyScopeOf(customerId: string): string {
  return `message:${customerId}`;
}

/**
 * Stores a customer's message and its queued run, once for each request id. `workConversation` then
 * answers it.
 */
export function acceptMessage(
  desk: Desk,
  customerId: string,
  input: z.infer<typeof messageInput>,
  options: AcceptOptions = {},
): Promise<Result<Accepted>> {
  const { text, request_id: requestId, conversation_id: given = null } = input;
  const at = desk.clock.now();
  const key = {
    scope: options.keyScope ?? keyScopeOf(customerId),
    requestId,
    body: { customerId, text, given, ...(input.locale && { locale: input.locale }) },
    at,
  };
  return desk.db.$transaction((tx) =>
    once<Accepted>(tx, key, async () => {
      const conversation = await ownConversation(
        tx,
        { customerId, conversationId: given, title: text },
        at,
      );
      if (!conversation.ok) return conversation;
      const conversationId = conversation.value.id;
      // Messages then commit in the order of their numbers, so every worker agrees on whose turn it
      // is.
      if (given)
        await tx.$executeRaw`SELECT FROM "Conversation" WHERE id = ${conversationId} FOR NO KEY UPDATE`;
      if (input.locale)
        await tx.conversation.update({
          where: { id: conversationId },
          data: { locale: input.locale },
        });
      if (given) await takeFirstAnswer(tx, conversationId, at);
      await customerWrote(tx, customerId, conversationId, text);
      const runId = await queueRun(desk, tx, options.settings ?? (await currentSettings(tx)), {
        customerId,
        conversationId,
        text,
      });
      if (input.locale) await tx.run.update({ where: { id: runId }, data: { localeGiven: true } });
      if (options.caller) {
        const { staff: actor, byPerson } = options.caller;
        const detail = byPerson ? { by_person: true } : {};
        await audit(tx, {
          at,
          actor,
          action: "message.sent_for_customer",
          subjectId: runId,
          detail,
        });
      }
      return ok({ conversationId, runId });
    }),
  );
}
