import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { MessageAnswer } from "@/lib/agent/answer-message";
import { updateSettings } from "@/lib/desk/settings/update";
import { DESK } from "@/lib/domain/actor";
import { must } from "@/lib/domain/result";
import { systemClock } from "@/lib/operations/open-desk";
import { parseOrder } from "@/lib/orders/order-input";
import { recordOrders } from "@/lib/refunds/record-orders";
import { type DeskProcess, startDeskProcess } from "@/lib/testing/desk-process";
import { startModelServer } from "@/lib/testing/model-server";
import { sampleOrder } from "@/lib/testing/samples";
import { StripeStandIn } from "@/lib/testing/stripe-stand-in";
import { serveStripe } from "@/lib/testing/stripe-wire";
import {
  type Benchmark,
  memoryMb,
  newDesk,
  PRICED_AND_ROOMY,
  percentile,
  timeMs,
} from "./benchmark";

const TARGET_RATE = 23;
const AT_ONCE = 90;
const SECONDS = 80;
const MOST_CASES = Math.ceil((AT_ONCE * SECONDS) / 2) + AT_ONCE;
const MODEL_MS = 2000;
const PATIENCE_MS = 60_000;

async function askAndApprove(server: DeskProcess, number: number): Promise<void> {
  const message = {
    customer_email: `${number}@example.com`,
    text: `Order A${number} came broken.`,
    request_id: String(number),
  };
  const { body } = await server.api<MessageAnswer>("POST", "/api/v1/messages", message);
  await server.api("POST", `/api/v1/refunds/${body.refund_ids?.[0]}/approve`, { version: 1 });
}

/**
 * Keeps a fixed number of cases under way, in the default mode. Each ends when a stand-in Stripe is
 * told to pay it. The rate is that of the ledger's payments in the second half. The load and both
 * stand-ins share the desk's cores.
 */
export const sustainedCases: Benchmark = async (serverUrl) => {
  const stripe = new StripeStandIn(systemClock);
  const sends = new EventEmitter().setMaxListeners(0);
  const wire = await serveStripe((call) => {
    if (call.method === "POST") sends.emit(call.params.get("payment_intent") ?? "");
    return stripe.answer(call);
  });
  const model = await startModelServer(async ({ messages }) => {
    model.requests.length = 0;
    await sleep(MODEL_MS);
    return {
      calls: [
        [
          "issue_refund",
          {
            order_id: /Order (A\d+) came/.exec(messages.at(-1)?.content ?? "")?.[1],
            reason: "damaged",
          },
        ],
      ],
    };
  });
  const { desk, env } = await newDesk(serverUrl, { ...model.env, ...wire.env });
  must(await updateSettings(desk, DESK, { ...PRICED_AND_ROOMY, approval: { undo_seconds: 0 } }));
  const orders = Array.from({ length: MOST_CASES }, (_, number) => {
    const payment = {
      provider: "stripe",
      reference: stripe.addPayment({ amount: 5000, currency: "gbp" }),
    };
    return must(
      parseOrder(
        sampleOrder({ id: `A${number}`, customer: { email: `${number}@example.com` }, payment }),
      ),
    );
  });
  await recordOrders(desk, orders);
  const server = await startDeskProcess(env);

  const startedMs = Date.now();
  const memory: number[] = [];
  const sampler = setInterval(() => memory.push(memoryMb(server.pid, "VmRSS")), 1000);
  const waitsMs: number[] = [];
  let cases = 0;
  const keepOneGoing = async (_: unknown, lane: number): Promise<void> => {
    await sleep((lane * 2 * MODEL_MS) / AT_ONCE);
    while (Date.now() - startedMs < SECONDS * 1000) {
      const number = cases++;
      const sent = once(sends, orders[number]?.paymentReference ?? "", {
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
      waitsMs.push(await timeMs(() => Promise.allSettled([askAndApprove(server, number), sent])));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, keepOneGoing));
  clearInterval(sampler);
  await sleep(MODEL_MS);
  const peakMb = memoryMb(server.pid, "VmHWM");
  const paid = await desk.db.refund.findMany({ where: { status: "paid" } });
  await Promise.all([server.stop(), desk.close()]);
  await Promise.all([model.close(), wire.close()]);

  const paidAtMs = paid.map(({ paidAt }) => Number(paidAt) - startedMs);
  const rate =
    paidAtMs.filter((atMs) => atMs >= SECONDS * 500 && atMs < SECONDS * 1000).length /
    (SECONDS / 2);
  const [lost, doubled] = [
    cases - paid.length,
    stripe.refunds.length - new Set(stripe.refunds.map(({ charge }) => charge)).size,
  ];
  const quarters = [0, 1, 2, 3].map((quarter) =>
    percentile(memory.slice((quarter * SECONDS) / 4, ((quarter + 1) * SECONDS) / 4), 50),
  );
  const flat = (quarters[3] ?? 0) <= (quarters[2] ?? 0) * 1.1;
  return [
    {
      measure: `Cases paid a second, with ${AT_ONCE} under way for ${SECONDS} s`,
      value: rate.toFixed(1),
      target: { text: `at least ${TARGET_RATE}`, met: rate >= TARGET_RATE },
    },
    {
      measure: "Message to paid, median and 95th percentile",
      value: [50, 95]
        .map((percent) => `${(percentile(waitsMs, percent) / 1000).toFixed(1)} s`)
        .join(", "),
    },
    {
      measure: `Lost and doubled, of ${cases}`,
      value: `${lost}, ${doubled}`,
      target: { text: "none", met: lost + doubled === 0 },
    },
    {
      measure: "Memory by quarter",
      value: `${quarters.join(", ")} MB; peak ${peakMb} MB`,
      target: {
        text: "last quarter within 10% of the third, peak under 1 GB",
        met: flat && peakMb < 1024,
      },
    },
  ];
};
