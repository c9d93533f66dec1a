import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { MessageAnswer } from "@/lib/agent/answer-message";
import { systemClock } from "@/lib/operations/open-desk";
import { ADMIN, type DeskProcess, startDeskProcess } from "@/lib/testing/desk-process";
import { startModelServer } from "@/lib/testing/model-server";
import { sampleOrder } from "@/lib/testing/samples";
import { StripeStandIn } from "@/lib/testing/stripe-stand-in";
import { serveStripe } from "@/lib/testing/stripe-wire";
import { PRICED_AND_ROOMY } from "./benchmark";

const MODEL_MS = 2000;
const PATIENCE_MS = 60_000;
const READING = { language: "en", wishes: [{ wants: "refund", items: [], reason: "damaged" }] };

export interface Played {
  /** `refused` is a 429. `lost` is any other way of not being paid. */
  outcome: "paid" | "refused" | "lost";
  startedMs: number;
  endedMs: number;
}

export interface BusyShop {
  server: DeskProcess;
  /** A new customer's message, its run, an approval, and a payout that reaches Stripe. */
  playCase(): Promise<Played>;
  /** Payments that Stripe refunded more than once. */
  doubled(): number;
  stop(): Promise<void>;
}

/**
 * A served desk in the default mode, with a model that answers in two seconds and a stand-in
 * Stripe. With no `DATABASE_URL` in `env`, its database is the embedded one.
 */
export async function openBusyShop(env: Record<string, string>, orders: number): Promise<BusyShop> {
  const stripe = new StripeStandIn(systemClock);
  const sends = new EventEmitter().setMaxListeners(0);
  const wire = await serveStripe((call) => {
    if (call.method === "POST") sends.emit(call.params.get("payment_intent") ?? "");
    return stripe.answer(call);
  });
  const model = await startModelServer(async () => {
    model.requests.length = 0;
    await sleep(MODEL_MS);
    return { text: JSON.stringify(READING) };
  });
  const server = await startDeskProcess({ ...ADMIN, ...env, ...model.env, ...wire.env });
  await server.api("PATCH", "/api/v1/settings", {
    ...PRICED_AND_ROOMY,
    approval: { undo_seconds: 0 },
  });
  const payments = Array.from({ length: orders }, () =>
    stripe.addPayment({ amount: 5000, currency: "gbp" }),
  );
  const lines = payments.map((reference, number) => {
    const customer = { email: `${number}@example.com` };
    const payment = { provider: "stripe", reference };
    return JSON.stringify(sampleOrder({ id: `A${number}`, customer, payment }));
  });
  await server.api("POST", "/api/v1/imports", lines.join("\n"));

  const play = async (number: number): Promise<Played["outcome"]> => {
    const { status, body } = await server.api<MessageAnswer>("POST", "/api/v1/messages", {
      customer_email: `${number}@example.com`,
      text: `Order A${number} came broken.`,
      request_id: String(number),
    });
    if (status === 429) return "refused";
    const refundId = body.refund_ids?.[0];
    if (!refundId) return "lost";
    await Promise.all([
      once(sends, payments[number] ?? "", { signal: AbortSignal.timeout(PATIENCE_MS) }),
      server.api("POST", `/api/v1/refunds/${refundId}/approve`, { version: 1 }),
    ]);
    return "paid";
  };
  let used = 0;
  return {
    server,
    async playCase() {
      if (used === orders) throw new Error("The benchmark has run out of orders.");
      const startedMs = performance.now();
      const outcome = await play(used++).catch(() => "lost" as const);
      return { outcome, startedMs, endedMs: performance.now() };
    },
    doubled: () => stripe.refunds.length - new Set(stripe.refunds.map(({ charge }) => charge)).size,
    async stop() {
      await server.stop();
      await Promise.all([model.close(), wire.close()]);
    },
  };
}

/** Cases paid a second, in the span that starts at `fromMs`. */
export function paidRate(played: Played[], fromMs: number, seconds: number): number {
  const paid = played.filter(
    ({ outcome, endedMs }) =>
      outcome === "paid" && endedMs >= fromMs && endedMs < fromMs + seconds * 1000,
  );
  return paid.length / seconds;
}

/** Keeps a fixed number of cases under way. The rate is that of the second half. */
export async function keepBusy(
  shop: BusyShop,
  atOnce: number,
  seconds: number,
): Promise<{ played: Played[]; rate: number }> {
  const startedMs = performance.now();
  const played: Played[] = [];
  const keepOneGoing = async (_: unknown, number: number): Promise<void> => {
    await sleep((number * 2 * MODEL_MS) / atOnce);
    while (performance.now() - startedMs < seconds * 1000) played.push(await shop.playCase());
  };
  await Promise.all(Array.from({ length: atOnce }, keepOneGoing));
  return { played, rate: paidRate(played, startedMs + seconds * 500, seconds / 2) };
}

/** No case is quicker than the model. */
export function mostCases(atOnce: number, seconds: number): number {
  return atOnce * (Math.ceil((seconds * 1000) / MODEL_MS) + 1);
}
