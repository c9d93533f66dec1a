import { createHmac } from "node:crypto";
import type { Desk } from "@/lib/desk/desk";
import type { Result } from "@/lib/domain/result";
import type { RecordedProvider } from "@/lib/providers/payouts";
import { stripePayouts } from "@/lib/providers/stripe/stripe";
import { receiveEvent } from "@/lib/refunds/payouts/receive-event";
import { bodyOf, type Listening, listenOnLoopback } from "./loopback";
import type { StripeCall, StripeReply } from "./stripe-stand-in";

const STRIPE_KEYS = { STRIPE_SECRET_KEY: "sk_test_sample", STRIPE_WEBHOOK_SECRET: "whsec_sample" };

/** A stand-in's `answer`, or a function around it that holds a call back. */
export type AnswerCall = (call: StripeCall) => StripeReply | null | Promise<StripeReply | null>;

function toCall(method: string, address: string, body: string, key: string | null): StripeCall {
  const url = new URL(address, "http://127.0.0.1");
  return {
    method,
    path: url.pathname,
    params: method === "POST" ? new URLSearchParams(body) : url.searchParams,
    key,
  };
}

function headersOf({ replayed }: StripeReply): Record<string, string> {
  return { "content-type": "application/json", ...(replayed && { "idempotent-replayed": "true" }) };
}

/** Serves a stand-in over HTTP. `env` points a desk at it. */
export async function serveStripe(
  answer: AnswerCall,
): Promise<Listening & { env: Record<string, string> }> {
  const server = await listenOnLoopback(async (request, response) => {
    const key = request.headers["idempotency-key"]?.toString() ?? null;
    const reply = await answer(
      toCall(request.method ?? "", request.url ?? "", await bodyOf(request), key),
    );
    if (reply) response.writeHead(reply.status, headersOf(reply)).end(JSON.stringify(reply.body));
    else response.destroy();
  });
  return { ...server, env: { ...STRIPE_KEYS, STRIPE_API_BASE: server.url } };
}

/**
 * The real provider and SDK, joined to a stand-in by promises alone, so that nothing but the caller
 * decides what happens when.
 */
export function stripeInProcess(answer: AnswerCall): RecordedProvider {
  const fetch = async (address: string, init: RequestInit): Promise<object> => {
    const key =
      (init.headers as string[][]).find(([name]) => name === "Idempotency-Key")?.[1] ?? null;
    const reply = await answer(toCall(init.method ?? "", address, String(init.body), key));
    if (!reply) throw new TypeError("fetch failed");
    return {
      status: reply.status,
      headers: Object.entries(headersOf(reply)),
      text: async () => JSON.stringify(reply.body),
    };
  };
  return stripePayouts({
    secretKey: STRIPE_KEYS.STRIPE_SECRET_KEY,
    webhookSecret: STRIPE_KEYS.STRIPE_WEBHOOK_SECRET,
    baseUrl: "http://127.0.0.1",
    fetch: fetch as typeof globalThis.fetch,
  });
}

/**
 * An event's body and its `Stripe-Signature` header, made by the documented recipe rather than by
 * the SDK that checks it.
 */
export function signEvent(
  event: object,
  at: Date,
  secret = STRIPE_KEYS.STRIPE_WEBHOOK_SECRET,
): [Buffer, string] {
  const body = JSON.stringify(event);
  const seconds = Math.floor(at.getTime() / 1000);
  return [
    Buffer.from(body),
    `t=${seconds},v1=${createHmac("sha256", secret).update(`${seconds}.${body}`).digest("hex")}`,
  ];
}

/** Hands the desk a signed event, as its webhook route would. */
export function receiveStripeEvent(
  desk: Desk,
  body: Buffer,
  signature: string,
): Promise<Result<unknown>> {
  return receiveEvent(desk, "stripe", body, new Headers({ "stripe-signature": signature }));
}
