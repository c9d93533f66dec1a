import { setTimeout as sleep } from "node:timers/promises";
import { createDatabase } from "@/lib/testing/postgres-cluster";
import { type Benchmark, type Figure, memoryMb, percentile, timeMs } from "./benchmark";
import { type BusyShop, keepBusy, openBusyShop, type Played, paidRate } from "./busy-shop";

const STEADY_SECONDS = 24;
const FLOOD_SECONDS = 15;
/** The first cases of a flood are not paid before this. */
const FILL_SECONDS = 5;
const TIMES = 5;
const ORDERS = 8000;

interface Looks {
  inboxMs: number[];
  healthMs: number[];
  failed: number;
}

/** A member of staff and a monitor, who ask a few times a second. */
async function lookOn({ server }: BusyShop, seconds: number): Promise<Looks> {
  const looks: Looks = { inboxMs: [], healthMs: [], failed: 0 };
  const ask = (path: string): Promise<number> =>
    timeMs(async () => {
      if ((await server.api("GET", path)).status !== 200) looks.failed += 1;
    });
  for (const untilMs = performance.now() + seconds * 1000; performance.now() < untilMs; ) {
    looks.inboxMs.push(await ask("/api/console/inbox"));
    looks.healthMs.push(await ask("/api/health"));
    await sleep(200);
  }
  return looks;
}

/** On time, however slowly the desk answers. */
async function offer(shop: BusyShop, perSecond: number): Promise<Played[]> {
  const startedMs = performance.now();
  const cases: Promise<Played>[] = [];
  while (cases.length < perSecond * FLOOD_SECONDS) {
    const earlyMs = startedMs + (cases.length * 1000) / perSecond - performance.now();
    if (earlyMs > 0) await sleep(earlyMs);
    cases.push(shop.playCase());
  }
  return Promise.all(cases);
}

/** Finds the desk's steady rate, then offers it five times that. */
async function flood(env: Record<string, string>, atOnce: number): Promise<Figure[]> {
  const shop = await openBusyShop(env, ORDERS);
  const { rate: steady } = await keepBusy(shop, atOnce, STEADY_SECONDS);
  // Requests that nobody decides, so that the idle inbox has rows to show too.
  for (let number = ORDERS - 50; number < ORDERS; number += 1)
    await shop.server.api("POST", "/api/v1/refunds", {
      customer_email: `${number}@example.com`,
      order_id: `A${number}`,
      reason: "damaged",
      request_id: `waiting-${number}`,
    });
  await lookOn(shop, 2);
  const idle = await lookOn(shop, 4);
  const offered = Math.round(steady * TIMES);
  const startedMs = performance.now();
  const [played, busy] = await Promise.all([offer(shop, offered), lookOn(shop, FLOOD_SECONDS)]);
  const peakMb = memoryMb(shop.server.pid, "VmHWM");
  await shop.stop();

  const rate = paidRate(played, startedMs + FILL_SECONDS * 1000, FLOOD_SECONDS - FILL_SECONDS);
  const lastMs = Math.max(...played.map(({ endedMs }) => endedMs));
  const overall = paidRate(played, startedMs, (lastMs + 1 - startedMs) / 1000);
  const those = (wanted: Played["outcome"]): Played[] =>
    played.filter(({ outcome }) => outcome === wanted);
  const refusalsMs = those("refused").map((refused) => refused.endedMs - refused.startedMs);
  const median = (timesMs: number[]): number => percentile(timesMs, 50);
  const beside = (name: "inboxMs" | "healthMs"): string =>
    `${median(idle[name]).toFixed(1)} ms idle, ${median(busy[name]).toFixed(1)} ms in the flood`;
  return [
    {
      measure: `Cases paid a second, steady and when offered ${offered} for ${FLOOD_SECONDS} s`,
      value: `${steady.toFixed(1)}, ${rate.toFixed(1)}`,
      target: { text: "at least 80% of the steady rate", met: rate >= steady * 0.8 },
    },
    { measure: "The same, until the last was paid", value: overall.toFixed(1) },
    {
      measure: "Paid, refused with 429, lost and doubled",
      value: [those("paid").length, refusalsMs.length, those("lost").length, shop.doubled()].join(
        ", ",
      ),
      target: { text: "none lost or doubled", met: those("lost").length + shop.doubled() === 0 },
    },
    {
      measure: "A refusal, median",
      value: refusalsMs.length ? `${median(refusalsMs).toFixed(0)} ms` : "none",
    },
    {
      measure: "The inbox, median",
      value: beside("inboxMs"),
      target: { text: "within 3 times", met: median(busy.inboxMs) <= median(idle.inboxMs) * 3 },
    },
    {
      measure: "Health, median",
      value: `${beside("healthMs")}; ${busy.failed} looks failed`,
      target: { text: "none fails", met: busy.failed === 0 },
    },
    {
      measure: "Peak memory",
      value: `${peakMb} MB`,
      target: env.DATABASE_URL ? { text: "under 500 MB", met: peakMb < 500 } : undefined,
    },
  ];
}

export const overload: Benchmark = async (serverUrl) =>
  flood({ DATABASE_URL: await createDatabase(serverUrl) }, 160);

export const overloadEmbedded: Benchmark = () => flood({}, 48);
