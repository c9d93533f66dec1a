import { jwtVerify } from "jose";
import { z } from "zod";
import { issuePass } from "@/lib/access/sessions";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import { signingSecret } from "@/lib/desk/signing-secrets";
import { SECOND_MS } from "@/lib/domain/clock";
import { email, text } from "@/lib/domain/input/fields";
import { parse } from "@/lib/domain/input/parse";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import { ensureCustomer } from "@/lib/orders/customers";

export const MAX_IDENTITY_MINUTES = 15;

const CLOCK_SKEW_SECONDS = 30;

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

/**
 * Swaps the shop's word on who the visitor is for a session of that customer, and of nobody before
 * them.
 */
export async function exchangeIdentity(
  desk: Desk,
  { token, origin, held }: z.infer<typeof identityInput>,
): Promise<Result<WidgetSession>> {
  const { widget } = await currentSettings(desk.db);
  if (!widget.origins.includes(origin))
    return refuse(
      "forbidden",
      "unlisted_origin",
      `${origin} is not among the chat's origins in the desk's settings.`,
    );
  const verified = await verifiedEmail(desk, token);
  if (!verified.ok) return verified;
  const customer = await ensureCustomer(desk.db, verified.value, desk.clock.now());
  return ok({ customerId: customer.id, pass: await issuePass(desk, customer.id, held) });
}
