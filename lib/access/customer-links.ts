import { audit } from "@/lib/db/audit";
import { newId } from "@/lib/db/ids";
import type { Desk } from "@/lib/desk/desk";
import { readerIn } from "@/lib/desk/languages";
import { mailCustomer } from "@/lib/desk/outbox/mail";
import { currentSettings } from "@/lib/desk/settings/read";
import type { StaffActor } from "@/lib/domain/actor";
import { HOUR_MS } from "@/lib/domain/clock";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { languageOf, saying, speak } from "@/lib/domain/saying";
import { addressKey, customersAt } from "./customer-address";
import { createLink } from "./links";
import { throttle } from "./throttle";

const PER_EMAIL = { what: "sign-in links for this email", most: 5, perMs: HOUR_MS };
const PER_CLIENT = { what: "sign-in links from this address", most: 60, perMs: HOUR_MS };

const NO_MAIL = refuse(
  "unavailable",
  "no_mail_server",
  "This desk cannot send mail, so no link was sent. Ask the shop for a sign-in link: its staff can make one for you.",
);

/**
 * Answers alike whether or not `email` is a customer's, so that nobody can find out who is. The
 * link leads to the conversation that they were on their way to.
 */
export async function mailCustomerLink(
  desk: Desk,
  {
    email,
    client,
    conversationId,
    locale,
  }: { email: string; client: string; conversationId?: string | null; locale?: string | null },
): Promise<Result<null>> {
  if (!desk.mail) return NO_MAIL;
  const tooMany =
    (await throttle(desk, PER_CLIENT, client)) ??
    (await throttle(desk, PER_EMAIL, addressKey(email)));
  if (tooMany) return tooMany;
  await desk.db.$transaction(async (tx) => {
    const { shop } = await currentSettings(tx);
    const [customer] = await customersAt(tx, email);
    if (!customer || customer.erasedAt) return;
    const wanted = conversationId
      ? await tx.conversation.findFirst({ where: { id: conversationId, customerId: customer.id } })
      : null;
    const bare = await createLink(desk, tx, "customer_sign_in", customer.id);
    // Anyone can ask for a link, so the page that they asked from counts last.
    const { seenLocale, locale: ordered } = customer;
    const reader = readerIn({ shop }, seenLocale, ordered, locale);
    const language = languageOf(reader.locale) === "en" ? "" : `&lang=${reader.locale}`;
    const link = `${bare}${wanted ? `&c=${wanted.id}` : ""}${language}`;
    await mailCustomer(desk, tx, customer.id, {
      key: newId("sign-in"),
      subject: `${shop.name}: ${speak(saying("mail.link_subject"), reader)}`,
      text: speak([saying("mail.link", { link }), saying("mail.translated")], reader),
    });
  });
  return ok(null);
}

/** Whoever holds the link is that customer, so the log says who made it. */
export function makeCustomerLink(
  desk: Desk,
  staff: StaffActor,
  customerId: string,
): Promise<Result<string>> {
  return desk.db.$transaction(async (tx) => {
    const customer = await tx.customer.findFirst({ where: { id: customerId, erasedAt: null } });
    if (!customer)
      return refuse(
        "not_found",
        "customer_not_found",
        "There is no such customer, or they have been erased.",
      );
    await audit(tx, {
      at: desk.clock.now(),
      actor: staff,
      action: "customer.link_made",
      subjectId: customerId,
    });
    return ok(await createLink(desk, tx, "customer_sign_in", customerId));
  });
}
