import { testConnection } from "@/lib/agent/test-connection";
import type { Desk } from "@/lib/desk/desk";
import { whyNotRead } from "@/lib/operations/setup/service-tests";
import { lacksNeededScope, shortfallsOf } from "@/lib/operations/setup/shop-test";
import { checkSmtp } from "@/lib/providers/mail/smtp";
import { keepsRecord } from "@/lib/providers/payouts";

export interface Diagnosis {
  state: "ok" | "off" | "warn" | "FAIL";
  text: string;
}

const OIDC_TIMEOUT_MS = 10_000;

async function checkModel(desk: Desk): Promise<Diagnosis> {
  if (!desk.model)
    return { state: "off", text: "OPENAI_MODEL is not set, so customers get the guided form." };
  const tested = await testConnection(desk);
  return tested.ok
    ? { state: "ok", text: tested.value.summary }
    : { state: "FAIL", text: tested.message };
}

async function checkMail({ config }: Desk): Promise<Diagnosis> {
  if (!config.SMTP_URL)
    return { state: "off", text: "SMTP_URL is not set, so staff pass links on by hand." };
  try {
    await checkSmtp(config.SMTP_URL);
  } catch (error) {
    return {
      state: "FAIL",
      text: `The mail server cannot be used (${(error as Error).message}): check SMTP_URL.`,
    };
  }
  return config.MAIL_FROM
    ? { state: "ok", text: "The server accepts the connection. No mail was sent." }
    : {
        state: "warn",
        text: "The server accepts the connection, but may refuse the default sender: set MAIL_FROM.",
      };
}

async function checkShopify({ shop }: Desk): Promise<Diagnosis | null> {
  if (!shop) return null;
  const found = await shop.inspect();
  if (found.kind !== "answered") return { state: "FAIL", text: found.message };
  const text = shortfallsOf(found.value).join(" ");
  if (text) return { state: lacksNeededScope(found.value) ? "FAIL" : "warn", text };
  return { state: "ok", text: `${shop.address} gives the app every scope. Nothing was changed.` };
}

async function checkMailbox(desk: Desk): Promise<Diagnosis | null> {
  const { mailbox, config } = desk;
  if (!mailbox) return null;
  const notRead = await whyNotRead(desk);
  if (notRead) return { state: "FAIL", text: notRead };
  const reads = `${mailbox.name} can be read.`;
  if (!config.SMTP_URL)
    return { state: "warn", text: `${reads} To answer its mail, set SMTP_URL.` };
  const proof = config.MAIL_AUTHSERV_ID
    ? ""
    : " Without MAIL_AUTHSERV_ID, only replies to the desk's mail count as verified.";
  return { state: "ok", text: reads + proof };
}

async function checkStripe({ payouts, config, clock, shop }: Desk): Promise<Diagnosis> {
  if (shop && !payouts.stripe) return { state: "off", text: "STRIPE_SECRET_KEY is not set." };
  if (!keepsRecord(payouts.stripe))
    return { state: "off", text: "STRIPE_SECRET_KEY is not set, so refunds are paid by hand." };
  const listed = await payouts.stripe.listRefunds({ from: clock.now() });
  if (listed.kind !== "answered")
    return { state: "FAIL", text: `${listed.message} Check STRIPE_SECRET_KEY.` };
  const missing = (await payouts.stripe.missingRights?.()) ?? [];
  if (missing.length > 0)
    return {
      state: "FAIL",
      text: `The key in STRIPE_SECRET_KEY cannot read ${missing.join(", ")}, which each payout checks first: give it that permission in Stripe.`,
    };
  return config.STRIPE_WEBHOOK_SECRET
    ? { state: "ok", text: "The key can read payments and refunds. No refund was made." }
    : {
        state: "warn",
        text: "The key can read payments and refunds, but outcomes come only by polling: set STRIPE_WEBHOOK_SECRET.",
      };
}

async function checkSignOn({ config }: Desk): Promise<Diagnosis> {
  if (!config.OIDC_ISSUER)
    return { state: "off", text: "OIDC_ISSUER is not set, so staff use passwords." };
  const url = `${config.OIDC_ISSUER.replace(/\/+$/, "")}/.well-known/openid-configuration`;
  const answer = await fetch(url, { signal: AbortSignal.timeout(OIDC_TIMEOUT_MS) }).catch(
    () => null,
  );
  const published = await answer?.json().catch(() => null);
  return published?.authorization_endpoint
    ? {
        state: "ok",
        text: `The provider answers. It must allow the redirect ${config.PUBLIC_URL}/api/auth/callback/oidc`,
      }
    : { state: "FAIL", text: `${url} gives no provider's configuration: check OIDC_ISSUER.` };
}

/** Each calls out only if its variables are set. Null is left out of the report. */
export const SERVICE_CHECKS: Record<string, (desk: Desk) => Promise<Diagnosis | null>> = {
  Model: checkModel,
  Mail: checkMail,
  Mailbox: checkMailbox,
  Shopify: checkShopify,
  Stripe: checkStripe,
  "Sign-on": checkSignOn,
};
