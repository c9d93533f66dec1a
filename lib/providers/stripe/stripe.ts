import Stripe from "stripe";
import type { z } from "zod";
import { HOUR_MS } from "@/lib/domain/clock";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { clip, storable } from "@/lib/domain/words";
import type {
  Answer,
  Failure,
  Payment,
  PaymentOnRecord,
  ProviderEvent,
  RecordedProvider,
  RefundPage,
  RefundQuery,
} from "../payouts";
import { toStripeAmount, whyStripeCannotPay } from "./amounts";
import {
  chargeOfIntent,
  type StripeCharge,
  stripeCharge,
  stripeDispute,
  stripeEvent,
  stripeIntent,
  stripeList,
  stripeRefund,
  toPayment,
  toProviderEvent,
  toProviderRefund,
} from "./objects";

export interface StripeOptions {
  secretKey: string;
  webhookSecret?: string;
  baseUrl?: string;
  fetch?: typeof fetch;
}

const TIMEOUT_MS = 15_000;
/** Stripe forgets a key after 24 hours, and would then take the same request for a new one. */
const KEY_LIFE_MS = 23 * HOUR_MS;
const PAGE_SIZE = 100;
const SIGNATURE_TOLERANCE_SECONDS = 300;

const refundList = stripeList(stripeRefund);
const disputeList = stripeList(stripeDispute);

function connect({ secretKey, baseUrl, fetch }: StripeOptions): Stripe {
  const base = new URL(baseUrl ?? "https://api.stripe.com");
  const protocol = base.protocol === "http:" ? "http" : "https";
  return new Stripe(secretKey, {
    protocol,
    host: base.hostname,
    port: base.port || (protocol === "http" ? 80 : 443),
    timeout: TIMEOUT_MS,
    telemetry: false,
    maxNetworkRetries: 0,
    // The SDK's default client resends after a closed connection even with retries off, which would
    // hide that a call may have acted.
    httpClient: Stripe.createFetchHttpClient(fetch),
  });
}

function failureOf(error: unknown): Failure {
  if (!(error instanceof Stripe.errors.StripeError)) throw error;
  const { statusCode = 0, code, rawType, headers } = error;
  // Stripe's own words for these quote part of the key.
  if (statusCode === 401)
    return { kind: "turned_away", message: "Stripe does not accept the key in STRIPE_SECRET_KEY." };
  if (statusCode === 403)
    return {
      kind: "turned_away",
      message: "The key in STRIPE_SECRET_KEY lacks a permission that refunds need.",
    };
  if (statusCode === 429 || code === "rate_limit")
    return { kind: "turned_away", message: "Stripe asked the desk to slow down." };
  const [, otherMode] = /similar object exists in (live|test) mode/.exec(error.message) ?? [];
  if (otherMode)
    return {
      kind: "held",
      message: `This is a ${otherMode} payment, and STRIPE_SECRET_KEY is not a ${otherMode} key. It goes on when the desk is started with one.`,
    };
  if ([400, 402, 404].includes(statusCode) && rawType !== "idempotency_error")
    return {
      kind: "refused",
      message: `Stripe refused${code ? ` (${code})` : ""}: ${clip(storable(error.message), 300)}`,
    };
  const message = statusCode
    ? `Stripe answered with error ${statusCode}.`
    : "No usable answer came from Stripe.";
  return { kind: "uncertain", message, replayed: headers?.["idempotent-replayed"] === "true" };
}

async function ask<Schema extends z.ZodType, T>(
  call: Promise<unknown>,
  schema: Schema,
  read: (object: z.output<Schema>) => T,
): Promise<Answer<T>> {
  try {
    const parsed = schema.safeParse(await call);
    return parsed.success
      ? { kind: "answered", value: read(parsed.data) }
      : { kind: "uncertain", message: "Stripe's answer could not be read." };
  } catch (error) {
    return failureOf(error);
  }
}

function paymentFilter(reference: string): { charge: string } | { payment_intent: string } {
  return /^(ch|py)_/.test(reference) ? { charge: reference } : { payment_intent: reference };
}

function findCharge(stripe: Stripe, reference: string): Promise<Answer<StripeCharge>> {
  if ("charge" in paymentFilter(reference))
    return ask(
      stripe.charges.retrieve(reference),
      stripeCharge.required({ amount: true }),
      (charge) => charge,
    );
  return ask(
    stripe.paymentIntents.retrieve(reference, { expand: ["latest_charge"] }),
    stripeIntent,
    chargeOfIntent,
  );
}

async function refundsOfPayment(
  stripe: Stripe,
  reference: string,
): Promise<Answer<z.output<typeof stripeRefund>[]>> {
  const refunds: z.output<typeof stripeRefund>[] = [];
  for (;;) {
    const query = {
      ...paymentFilter(reference),
      limit: PAGE_SIZE,
      starting_after: refunds.at(-1)?.id,
    };
    const page = await ask(stripe.refunds.list(query), refundList, (list) => list);
    if (page.kind !== "answered") return page;
    const unseen = page.value.data.filter(({ id }) => !refunds.some((seen) => seen.id === id));
    refunds.push(...unseen);
    if (!page.value.has_more || unseen.length === 0) return { kind: "answered", value: refunds };
  }
}

async function findPayment(stripe: Stripe, onRecord: PaymentOnRecord): Promise<Answer<Payment>> {
  const charge = await findCharge(stripe, onRecord.reference);
  if (charge.kind !== "answered") return charge;
  const [refunds, disputes] = await Promise.all([
    refundsOfPayment(stripe, onRecord.reference),
    ask(
      stripe.disputes.list({ ...paymentFilter(onRecord.reference), limit: PAGE_SIZE }),
      disputeList,
      ({ data }) => data,
    ),
  ]);
  // The payment exists, so a list that cannot be read is no verdict on the refund.
  if (refunds.kind !== "answered") return { ...refunds, kind: "turned_away" };
  if (
    disputes.kind !== "answered" &&
    disputes.kind !== "refused" &&
    charge.value.disputed !== false
  )
    return disputes;
  return {
    kind: "answered",
    value: toPayment(
      onRecord,
      charge.value,
      refunds.value,
      disputes.kind === "answered" ? disputes.value : [],
    ),
  };
}

function readEvent(
  stripe: Stripe,
  secret: string | undefined,
  body: Buffer,
  signature: string,
  now: Date,
): Result<ProviderEvent> {
  if (!secret)
    return refuse(
      "malformed",
      "webhooks_off",
      "This desk has no STRIPE_WEBHOOK_SECRET, so it cannot check a signature.",
    );
  try {
    const event = stripe.webhooks.constructEvent(
      body,
      signature,
      secret,
      SIGNATURE_TOLERANCE_SECONDS,
      undefined,
      now.getTime(),
    );
    return ok(toProviderEvent(stripeEvent.parse(event)));
  } catch (error) {
    if (error instanceof Stripe.errors.StripeSignatureVerificationError)
      return refuse(
        "malformed",
        "bad_signature",
        "The Stripe-Signature header is missing, wrong or over five minutes old.",
      );
    return /"object"\s*:\s*"v2\.core\.event"/.test(body.toString())
      ? refuse(
          "malformed",
          "thin_event",
          "This is a thin event, and the desk reads snapshot events: in Stripe, add the destination with the Snapshot payload style.",
        )
      : refuse("malformed", "invalid_event", "The body is not a Stripe event.");
  }
}

function listRefunds(
  stripe: Stripe,
  { from, until, cursor }: RefundQuery,
): Promise<Answer<RefundPage>> {
  const created = until && { lte: Math.floor(until.getTime() / 1000) };
  return ask(
    stripe.refunds.list({ created, limit: PAGE_SIZE, starting_after: cursor ?? undefined }),
    refundList,
    (list) => {
      const refunds = list.data.map((refund) => toProviderRefund(refund));
      const last = refunds.at(-1);
      const more = list.has_more && last && last.id !== cursor && (last.createdAt ?? from) >= from;
      return { refunds, nextCursor: more ? last.id : null };
    },
  );
}

/** Stripe checks the key's rights before it looks for the object, so none has to exist. */
async function missingRights(stripe: Stripe): Promise<string[]> {
  const reads = {
    PaymentIntents: () => stripe.paymentIntents.retrieve("pi_none"),
    Charges: () => stripe.charges.retrieve("ch_none"),
    Disputes: () => stripe.disputes.list({ limit: 1 }),
  };
  const missing: string[] = [];
  for (const [name, read] of Object.entries(reads))
    await read().catch(({ statusCode }) => statusCode === 403 && missing.push(name));
  return missing;
}

export function stripePayouts(options: StripeOptions): RecordedProvider {
  const stripe = connect(options);
  return {
    name: "stripe",
    label: "Stripe",
    keyLifeMs: KEY_LIFE_MS,
    testMode: options.secretKey.includes("_test_"),
    takesEvents: options.webhookSecret !== undefined,
    rationsReads: true,
    missingRights: () => missingRights(stripe),
    cannotPay: whyStripeCannotPay,
    findPayment: (onRecord) => findPayment(stripe, onRecord),
    findRefund: (id) =>
      ask(stripe.refunds.retrieve(id), stripeRefund, (refund) => toProviderRefund(refund)),
    send({ refundId, key, paymentReference, amountMinor, currency }) {
      // With no amount Stripe refunds everything, and a reason can blocklist the card: so always
      // the one, and never the other.
      const refund = {
        ...paymentFilter(paymentReference),
        amount: toStripeAmount(amountMinor, currency),
        metadata: { refund_id: refundId },
      };
      return ask(stripe.refunds.create(refund, { idempotencyKey: key }), stripeRefund, (made) =>
        toProviderRefund(made, currency),
      );
    },
    listRefunds: (query) => listRefunds(stripe, query),
    readEvent: (body, headers, now) =>
      readEvent(stripe, options.webhookSecret, body, headers.get("stripe-signature") ?? "", now),
  };
}
