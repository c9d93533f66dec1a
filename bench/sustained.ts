import { createDatabase } from "@/lib/testing/postgres-cluster";
import { type Benchmark, cpuMs, machineCpuMs, memoryMb, percentile } from "./benchmark";
import { keepBusy, mostCases, openBusyShop } from "./busy-shop";

const TARGET_RATE = 40;
const AT_ONCE = 160;
const SECONDS = 60;

/** The load and both stand-ins share the desk's cores. */
export const sustainedCases: Benchmark = async (serverUrl) => {
  const DATABASE_URL = await createDatabase(serverUrl);
  const shop = await openBusyShop({ DATABASE_URL }, mostCases(AT_ONCE, SECONDS));
  const { pid } = shop.server;
  const memory: number[] = [];
  const sampler = setInterval(() => memory.push(memoryMb(pid, "VmRSS")), 1000);
  const cpuSoFarMs = (): number[] => [cpuMs(pid), cpuMs(process.pid), machineCpuMs()];
  const beforeMs = cpuSoFarMs();
  const { played, rate } = await keepBusy(shop, AT_ONCE, SECONDS);
  clearInterval(sampler);
  const peakMb = memoryMb(pid, "VmHWM");
  const [deskMs = 0, loadMs = 0, allMs = 0] = cpuSoFarMs().map(
    (ms, at) => (ms - (beforeMs[at] ?? 0)) / played.length,
  );
  await shop.stop();

  const lost = played.filter(({ outcome }) => outcome !== "paid").length;
  const waitsMs = played.map(({ startedMs, endedMs }) => endedMs - startedMs);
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
      measure: "CPU time a case: the desk, the load, and PostgreSQL with the rest of the machine",
      value: [deskMs, loadMs, allMs - deskMs - loadMs]
        .map((ms) => `${ms.toFixed(1)} ms`)
        .join(", "),
    },
    {
      measure: "Message to paid, median and 95th percentile",
      value: [50, 95]
        .map((percent) => `${(percentile(waitsMs, percent) / 1000).toFixed(1)} s`)
        .join(", "),
    },
    {
      measure: `Lost and doubled, of ${played.length}`,
      value: `${lost}, ${shop.doubled()}`,
      target: { text: "none", met: lost + shop.doubled() === 0 },
    },
    {
      measure: "Memory by quarter",
      value: `${quarters.join(", ")} MB; peak ${peakMb} MB`,
      target: {
        text: "last quarter within 10% of the third, peak under 500 MB",
        met: flat && peakMb < 500,
      },
    },
  ];
};
