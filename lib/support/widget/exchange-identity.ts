import { jwtVerify } from "jose";
import { z } from "zod";
import { customersAt } from "@/lib/access/customer-address";
import { issuePass } from "@/lib/access/sessions";
import type { Desk } from "@/lib/desk/desk";
import { signingSecret } from "@/lib/desk/signing-secrets";
import { DAY_MS, later, SECOND_MS } from "@/lib/domain/clock";
import { email, text } from "@/lib/domain/input/fields";
import { parse } from "@/lib/domain/input/parse";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import { ensureCustomer } from "@/lib/orders/customers";
import { unreadCount } from "@/lib/support/conversations/unread";
import { chatOrigins } from "./storefront";

export const MAX_IDENTITY_MINUTES = 15;

const CLOCK_SKEW_SECONDS = 30;
const WATCHED_DAYS = 14;

/**
 * `origin` is the page around the chat, as the browser reported it to the frame. `held` is the
 * frame's last pass.
 */
export const identityInput = z.object({
  token: text(4000),
  origin: text(300),
  held: text(4000).optional(),
});

const claimsSchema = z.object({ email, exp: z.number() });

export interface WidgetSession {
  customerId: string;
  pass: string;
}

function badIdentity(why: string): Refusal {
  return refuse(
    "unauthenticated",
    "bad_identity",
    `The shop's identity token was refused: ${why}.`,
  );
}

async function verifiedEmail(desk: Desk, token: string): Promise<Result<string>> {
  const now = desk.clock.now();
  const key = new TextEncoder().encode(await signingSecret(desk, "widget"));
  const verified = await jwtVerify(token, key, {
    algorithms: ["HS256"],
    currentDate: now,
    clockTolerance: CLOCK_SKEW_SECONDS,
  }).then(
    ({ payload }) => ok(payload),
    ({ code }: { code?: string }) => {
      if (code === "ERR_JWT_EXPIRED") return badIdentity("it has expired");
      return badIdentity(
        code === "ERR_JWT_CLAIM_VALIDATION_FAILED"
          ? "its times are not valid"
          : "it is not signed with HS256 and this desk's secret",
      );
    },
  );
  if (!verified.ok) return verified;
  const claims = parse(claimsSchema, verified.value);
  if (!claims.ok) return badIdentity(claims.message);
  const lifeSeconds = claims.value.exp - now.getTime() / SECOND_MS;
  if (lifeSeconds > MAX_IDENTITY_MINUTES * 60 + CLOCK_SKEW_SECONDS) {
    return badIdentity(
      `exp must be at most ${MAX_IDENTITY_MINUTES} minutes ahead, in seconds since 1970`,
    );
  }
  return ok(claims.value.email);
}

type Identity = z.infer<typeof identityInput>;

async function vouchedFor(desk: Desk, { token, origin }: Identity): Promise<Result<string>> {
  if (!(await chatOrigins(desk)).includes(origin))
    return refuse(
      "forbidden",
      "unlisted_origin",
      `${origin} is not among the chat's origins in the desk's settings.`,
    );
  return verifiedEmail(desk, token);
}

/**
 * Whether a closed chat has answers to show or to wait for. Most visitors have none, and for them
 * the desk stores nothing and holds no connection.
 */
export async function awaitsAnswers(desk: Desk, identity: Identity): Promise<Result<boolean>> {
  const verified = await vouchedFor(desk, identity);
  if (!verified.ok) return verified;
  const [customer] = await customersAt(desk.db, verified.value);
  if (!customer) return ok(false);
  const since = later(desk.clock.now(), -WATCHED_DAYS * DAY_MS);
  const recent = await desk.db.message.findFirst({
    where: { conversation: { customerId: customer.id }, createdAt: { gt: since } },
    select: { seq: true },
  });
  return ok(recent !== null || (await unreadCount(desk.db, customer.id)) > 0);
}

/**
 * Swaps the shop's word on who the visitor is for a session of that customer, and of nobody before
 * them.
 */
export async function exchangeIdentity(
  desk: Desk,
  identity: Identity,
): Promise<Result<WidgetSession>> {
  const verified = await vouchedFor(desk, identity);
  if (!verified.ok) return verified;
  const customer = await ensureCustomer(desk.db, verified.value, desk.clock.now());
  return ok({ customerId: customer.id, pass: await issuePass(desk, customer.id, identity.held) });
}
