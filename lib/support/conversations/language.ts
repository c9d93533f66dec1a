import type { Customer } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";

/** A choice also outweighs the language that earlier conversations were written in. */
export async function saveChoice(desk: Desk, customerId: string, locale: string): Promise<void> {
  await desk.db.conversation.updateMany({
    where: { customerId, locale: { not: null } },
    data: { locale: null },
  });
  await desk.db.customer.update({
    where: { id: customerId },
    data: { chosenLocale: locale, seenLocale: locale },
  });
}

export async function noteSeen(
  desk: Desk,
  { id, seenLocale }: Customer,
  locale: string | null,
): Promise<void> {
  if (locale !== seenLocale)
    await desk.db.customer.update({ where: { id }, data: { seenLocale: locale } });
}
