"use server";

import { cookies } from "next/headers";
import { z } from "zod";
import { firstSpoken, languages, readerIn } from "@/lib/desk/languages";
import { currentSettings } from "@/lib/desk/settings/read";
import { locale } from "@/lib/domain/input/fields";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { saveChoice } from "@/lib/support/conversations/language";
import { openAction } from "@/lib/web/actions";
import { signedInCustomer } from "@/lib/web/callers";
import { LANGUAGE_COOKIE, type PageLanguage } from "@/lib/web/language";

const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** Kept in the browser, and with the customer if one is signed in, so that their mail follows. */
export const chooseLanguage = openAction(
  z.object({ locale, pass: z.string().max(4000).optional() }),
  async (desk, { locale, pass }): Promise<Result<PageLanguage>> => {
    if (!firstSpoken(locale))
      return refuse("invalid", "no_such_language", `The desk does not speak "${locale}".`);
    const customer = await signedInCustomer(desk, pass);
    if (customer) await saveChoice(desk, customer.id, locale);
    (await cookies()).set(LANGUAGE_COOKIE, locale, { maxAge: YEAR_SECONDS, sameSite: "lax" });
    return ok({ reader: readerIn(await currentSettings(desk.db), locale), offered: languages() });
  },
);
