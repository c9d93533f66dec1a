"use server";

import { z } from "zod";
import { endSession } from "@/lib/access/sessions";
import { text } from "@/lib/domain/input/fields";
import { ok, type Result } from "@/lib/domain/result";
import {
  awaitsAnswers,
  exchangeIdentity,
  identityInput,
  type WidgetSession,
} from "@/lib/support/widget/exchange-identity";
import { openAction, visitorAction } from "@/lib/web/actions";
import { type PageLanguage, pageLanguage } from "@/lib/web/language";

/** `language` comes only when the customer's is not the one shown. */
type Started = { session: WidgetSession | null; language?: PageLanguage };

export const startSession = visitorAction(
  identityInput.extend({ shown_locale: text(35), only_for_answers: z.boolean() }),
  async (desk, input): Promise<Result<Started>> => {
    const wanted = input.only_for_answers ? await awaitsAnswers(desk, input) : ok(true);
    if (!wanted.ok) return wanted;
    if (!wanted.value) return ok({ session: null });
    const session = await exchangeIdentity(desk, input);
    if (!session.ok) return session;
    const customer = await desk.db.customer.findUnique({ where: { id: session.value.customerId } });
    const language = await pageLanguage(desk, customer);
    const isShown = language.reader.locale === input.shown_locale;
    return ok({ session: session.value, language: isShown ? undefined : language });
  },
);

export const endPass = openAction(z.object({ pass: text(4000) }), async (desk, { pass }) => {
  await endSession(desk, pass);
  return ok(null);
});
