import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import pg from "pg";
import { createDatabase } from "@/lib/testing/postgres-cluster";
import { sampleMail } from "@/lib/testing/sample-mail";
import { startSmtpServer } from "@/lib/testing/smtp-server";
import { type Benchmark, memoryMb, percentile } from "./benchmark";
import { type BusyShop, openBusyShop, type Played } from "./busy-shop";

const MAILS = 5000;
const MAILS_AT_ONCE = 8;
const CHATS = 1000;
const CHAT_SECONDS = 20;

/** Begins a case each second, for as long as `goOn`. */
async function chat(shop: BusyShop, goOn: (begun: number) => boolean): Promise<Played[]> {
  const cases: Promise<Played>[] = [];
  while (goOn(cases.length)) await sleep(1000, cases.push(shop.playCase()));
  return Promise.all(cases);
}

function deliver({ server }: BusyShop): Promise<unknown> {
  const mails = Array.from({ length: MAILS }, (_none, at) => async () => {
    const number = CHATS + at;
    const parts = { from: `${number}@example.com`, text: `Order A${number} came broken.` };
    await server.api("POST", "/api/v1/inbound-mail", String(await sampleMail(parts)));
  });
  return new PQueue({ concurrency: MAILS_AT_ONCE }).addAll(mails);
}

async function countMailRuns(url: string): Promise<{ stored: number; waiting: number }> {
  const client = new pg.Client(url);
  await client.connect();
  const counted = client.query(`
    SELECT count(*)::int AS stored, count(*) FILTER (WHERE state <> 'ended')::int AS waiting
    FROM "Run" WHERE "byMail"`);
  return (await counted.finally(() => client.end())).rows[0];
}

/** Customers go on chatting while the mails come as fast as the desk takes them, and after. */
export const mailBacklog: Benchmark = async (serverUrl) => {
  const DATABASE_URL = await createDatabase(serverUrl);
  const smtp = await startSmtpServer();
  const shop = await openBusyShop({ DATABASE_URL, ...smtp.env }, CHATS + MAILS);
  const aWhile = (begun: number): boolean => begun < CHAT_SECONDS;
  const before = await chat(shop, aWhile);
  let coming = true;
  const delivered = deliver(shop).finally(() => {
    coming = false;
  });
  const [during] = await Promise.all([chat(shop, () => coming), delivered]);
  const after = await chat(shop, aWhile);
  const { stored, waiting } = await countMailRuns(DATABASE_URL);
  const peakMb = memoryMb(shop.server.pid, "VmHWM");
  await shop.stop();
  await smtp.close();

  const seconds = (played: Played[], percent: number): string => {
    const waitsMs = played.map(({ startedMs, endedMs }) => endedMs - startedMs);
    return (percentile(waitsMs, percent) / 1000).toFixed(1);
  };
  const unpaid = [...during, ...after].filter(({ outcome }) => outcome !== "paid").length;
  return [
    {
      measure: `Mails stored in ${during.length} s, and still waiting at the end`,
      value: `${stored}, ${waiting}`,
      target: { text: "all stored", met: stored === MAILS },
    },
    ...Object.entries({ before, during, after }).map(([when, played]) => ({
      measure: `A chat's message to paid, ${when}, median and 95th percentile`,
      value: `${seconds(played, 50)} s, ${seconds(played, 95)} s`,
    })),
    {
      measure: "Chats refused or lost",
      value: String(unpaid),
      target: { text: "none", met: unpaid === 0 },
    },
    { measure: "Peak memory", value: `${peakMb} MB` },
  ];
};
