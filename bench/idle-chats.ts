import { once } from "node:events";
import { type ClientRequest, get } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { issuePass } from "@/lib/access/sessions";
import { ensureCustomer } from "@/lib/orders/customers";
import { startDeskProcess } from "@/lib/testing/desk-process";
import { startRelay } from "@/lib/testing/relay";
import { type Benchmark, memoryMb, newDesk } from "./benchmark";

const WINDOW_SECONDS = 30;

/** An open chat is its event stream: the page sends nothing else while nothing changes. */
export const idleChats: Benchmark = async (serverUrl) => {
  const { desk, env } = await newDesk(serverUrl);
  const relay = await startRelay(env.DATABASE_URL ?? "");
  const server = await startDeskProcess({ ...env, DATABASE_URL: relay.url });
  const streams: ClientRequest[] = [];
  const loadWith = async (chats: number): Promise<number> => {
    while (streams.length < chats) {
      const customer = await ensureCustomer(desk.db, `${streams.length}@example.com`, new Date());
      const stream = get(`${server.url}/api/chat/events`, {
        headers: { "x-desk-pass": await issuePass(desk, customer.id) },
      }).on("error", () => {});
      const [response] = await once(stream, "response");
      if (response.resume().statusCode !== 200)
        throw new Error(`A chat was refused with ${response.statusCode}.`);
      streams.push(stream);
    }
    const before = relay.sends();
    await sleep(WINDOW_SECONDS * 1000);
    if (streams.some(({ destroyed }) => destroyed)) throw new Error("A chat was dropped.");
    return (relay.sends() - before) / WINDOW_SECONDS;
  };
  const [few, many] = [await loadWith(10), await loadWith(1000)];
  const memory = memoryMb(server.pid, "VmRSS");
  for (const stream of streams) stream.destroy();
  await Promise.all([server.stop(), desk.close()]);
  relay.close();
  return [
    { measure: "Database requests a second, 10 chats", value: few.toFixed(1) },
    {
      measure: "Database requests a second, 1,000 chats",
      value: `${many.toFixed(1)}, in ${memory} MB`,
      target: { text: "within 10% of that", met: many <= few * 1.1 },
    },
  ];
};
