import { setTimeout as sleep } from "node:timers/promises";
import type { MessageAnswer } from "@/lib/agent/answer-message";
import { systemClock } from "@/lib/desk/open-desk";
import { DESK } from "@/lib/domain/actor";
import { must } from "@/lib/domain/result";
import { parseOrder } from "@/lib/orders/order-input";
import { recordOrders } from "@/lib/refunds/record-orders";
import { updateSettings } from "@/lib/settings/update";
import { type DeskProcess, startDeskProcess } from "@/lib/testing/desk-process";
import { startModelServer } from "@/lib/testing/model-server";
import { sampleOrder } from "@/lib/testing/samples";
import { StripeStandIn } from "@/lib/testing/stripe-stand-in";
import { serveStripe } from "@/lib/testing/stripe-wire";
import { type Benchmark, memoryMb, newDesk, PRICED_AND_ROOMY, percentile } from "./benchmark";

const TARGET_RATE = 23;
const RATE = Number(process.env.CASES_A_SECOND ?? 25);
const SECONDS = Number(process.env.CASE_SECONDS ?? 120);
const MODEL_MS = 2000;
const DRAIN_SECONDS = 60;

async function askAndApprove(server: DeskProcess, number: number): Promise<void> {
  const message = { customer_email: `${number}@example.com`, text: `Order A${number} came broken.`, request_id: String(number) };
  const { body } = await server.api<MessageAnswer>("POST", "/api/v1/messages", message);
  await server.api("POST", `/api/v1/refunds/${body.refund_ids?.[0]}/approve`, { version: 1 });
}

/**
 * Cases arrive at a fixed rate whether or not the desk keeps up, in the default mode, and are paid through a stand-in Stripe.
 * The rate is that of payments in the second half. The load and both stand-ins share the desk's cores.
 */
export const sustainedCases: Benchmark = async (serverUrl) => {
  const cases = RATE * SECONDS;
  const stripe = new StripeStandIn(systemClock);
  const wire = await serveStripe((call) => stripe.answer(call));
  const model = await startModelServer(async ({ messages }) => {
    model.requests.length = 0;
    await sleep(MODEL_MS);
    return { calls: [["issue_refund", { order_id: /Order (A\d+) came/.exec(messages.at(-1)?.content ?? "")?.[1], reason: "damaged" }]] };
  });
  const { desk, env } = await newDesk(serverUrl, { ...model.env, ...wire.env });
  must(await updateSettings(desk, DESK, { ...PRICED_AND_ROOMY, approval: { undo_seconds: 0 } }));
  const orders = Array.from({ length: cases }, (_, number) => {
    const payment = { provider: "stripe", reference: stripe.addPayment({ amount: 5000, currency: "gbp" }) };
    return must(parseOrder(sampleOrder({ id: `A${number}`, customer: { email: `${number}@example.com` }, payment })));
  });
  await recordOrders(desk, orders);
  const server = await startDeskProcess(env);

  const startedMs = Date.now();
  const asked: Promise<void>[] = [];
  const memory: number[] = [];
  for (let number = 0; number < cases; number += 1) {
    await sleep(Math.max(0, startedMs + (number * 1000) / RATE - Date.now()));
    asked.push(askAndApprove(server, number));
    if (number % RATE === 0) memory.push(memoryMb(server.pid, "VmRSS"));
  }
  await Promise.allSettled(asked);
  for (let second = 0; second < DRAIN_SECONDS && (await desk.db.ledgerEntry.count()) < cases; second += 1) await sleep(1000);
  const peakMb = memoryMb(server.pid, "VmHWM");
  const paid = await desk.db.refund.findMany({ where: { status: "paid" } });
  await Promise.all([server.stop(), desk.close()]);
  await Promise.all([model.close(), wire.close()]);

  const paidAtMs = paid.map(({ paidAt }) => Number(paidAt) - startedMs);
  const rate = paidAtMs.filter((atMs) => atMs >= SECONDS * 500 && atMs < SECONDS * 1000).length / (SECONDS / 2);
  const waitsMs = paid.map(({ orderId }, index) => (paidAtMs[index] ?? 0) - (Number(orderId.slice(1)) * 1000) / RATE);
  const [lost, doubled] = [cases - paid.length, stripe.refunds.length - new Set(stripe.refunds.map(({ charge }) => charge)).size];
  const quarters = [0, 1, 2, 3].map((quarter) => percentile(memory.slice((quarter * SECONDS) / 4, ((quarter + 1) * SECONDS) / 4), 50));
  const flat = (quarters[3] ?? 0) <= (quarters[2] ?? 0) * 1.1;
  return [
    {
      measure: `Cases paid a second, with ${RATE} offered for ${SECONDS} s`,
      value: rate.toFixed(1),
      target: { text: `at least ${TARGET_RATE}`, met: rate >= TARGET_RATE },
    },
    {
      measure: "Message to paid, median and 95th percentile",
      value: [50, 95].map((percent) => `${(percentile(waitsMs, percent) / 1000).toFixed(1)} s`).join(", "),
    },
    { measure: `Lost and doubled, of ${cases}`, value: `${lost}, ${doubled}`, target: { text: "none", met: lost + doubled === 0 } },
    {
      measure: "Memory by quarter",
      value: `${quarters.join(", ")} MB; peak ${peakMb} MB`,
      target: { text: "last quarter within 10% of the third, peak under 1 GB", met: flat && peakMb < 1024 },
    },
  ];
};
