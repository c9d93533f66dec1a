import { expect, onTestFinished, test, vi } from "vitest";
import { readConfig } from "@/lib/desk/config";
import { fakeClock } from "@/lib/testing/fake-clock";
import { freePort, listenOnLoopback } from "@/lib/testing/loopback";
import { listen } from "./listen";
import { GRACE_MS, shutDown } from "./shut-down";

test("a port in use is refused in a sentence", async () => {
  const { url, close } = await listenOnLoopback(() => {});
  onTestFinished(close);
  await expect(listen(readConfig({ PORT: new URL(url).port }))).rejects.toThrow(
    "is in use: stop what holds it, or set PORT",
  );
});

test("stopping ends streams, takes nothing new, and lets a request finish", async () => {
  const config = readConfig({ PORT: String(await freePort()) });
  const server = await listen(config);
  expect((await fetch(config.PUBLIC_URL)).status).toBe(503);
  let finish = null;
  server.serve((request, response) => {
    if (request.url === "/events")
      response.setHeader("content-type", "text/event-stream").write(":\n\n");
    else finish = () => response.end("answered");
  });
  const stream = await fetch(`${config.PUBLIC_URL}/events`);
  const slow = fetch(config.PUBLIC_URL);
  await vi.waitUntil(() => finish, 20_000);

  const drained = server.drain();
  await expect(stream.text()).rejects.toThrow();
  await expect(fetch(config.PUBLIC_URL)).rejects.toThrow();
  finish();
  expect(await (await slow).text()).toBe("answered");
  await drained;
});

test("the database stays open for work under way, but only for a bounded time", async () => {
  const desk = { clock: fakeClock(), log: { warn: vi.fn() }, close: vi.fn(async () => {}) };
  const stopped = shutDown(desk, new Promise(() => {}));
  desk.clock.advance(GRACE_MS - 1);
  await new Promise(setImmediate);
  expect(desk.close).not.toHaveBeenCalled();
  desk.clock.advance(1);
  await stopped;
  expect(desk.close).toHaveBeenCalledOnce();
});
