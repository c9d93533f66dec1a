import { statfs } from "node:fs/promises";
import { beforeEach, expect, test, vi } from "vitest";
import { GET } from "@/app/api/health/route";
import { acceptMessage } from "@/lib/agent/accept-message";
import { shareDesk } from "@/lib/desk/current";
import type { Desk } from "@/lib/desk/desk";
import { HOUR_MS, later, MINUTE_MS } from "@/lib/domain/clock";
import { systemClock } from "@/lib/operations/open-desk";
import { addOrder } from "@/lib/testing/samples";
import { testDesk } from "@/lib/testing/test-desk";
import { alertPoorHealth } from "./alerts/poor-health";
import { watchedPass } from "./pulse";

vi.mock("node:fs/promises", async (original) => ({ ...(await original()), statfs: vi.fn() }));

function leaveFree(megabytes: number): void {
  vi.mocked(statfs).mockResolvedValue({ bavail: megabytes, bsize: 2 ** 20 });
}

beforeEach(() => leaveFree(50_000));

async function health(desk: Desk) {
  shareDesk(desk);
  const request = new Request("http://127.0.0.1/api/health");
  const response = await GET(request, { params: Promise.resolve({}) });
  return { code: response.status, ...(await response.json()) };
}

async function alerts(desk: Desk): Promise<string[]> {
  await alertPoorHealth(desk);
  return (await desk.db.alert.findMany({ orderBy: { id: "asc" } })).map(({ text }) => text);
}

test("managers hear of a filling disk once, before health fails for it", async () => {
  const desk = await testDesk();
  expect([await health(desk), await alerts(desk)]).toMatchObject([{ code: 200, status: "ok" }, []]);
  leaveFree(900);
  expect(await health(desk)).toMatchObject({ code: 200, status: "warning" });
  await alerts(desk);
  expect(await alerts(desk)).toEqual([expect.stringContaining("900 MB free")]);
  leaveFree(10);
  expect(await health(desk)).toMatchObject({ code: 503, error: { code: "disk_unavailable" } });
  expect(await alerts(desk)).toHaveLength(2);
});

test("workers that cannot use the database fail health, until a pass ends well", async () => {
  const desk = await testDesk();
  const gone = () => Promise.reject(new Error("canceling statement due to lock timeout"));
  await watchedPass(desk, "payout", gone);
  expect((await health(desk)).code).toBe(200);
  desk.clock.advance(30_000);
  await watchedPass(desk, "payout", gone);
  expect(await health(desk)).toMatchObject({ code: 503, error: { code: "workers_unavailable" } });
  await watchedPass(desk, "payout", async () => {});
  desk.clock.advance(HOUR_MS);
  expect(await health(desk)).toMatchObject({ code: 200, status: "ok" });
});

test("a worker that hangs is a warning first, and one with a fault of its own stays one", async () => {
  const desk = await testDesk();
  await watchedPass(desk, "returns", () => Promise.reject(new Error("A bad row.")));
  desk.clock.advance(HOUR_MS);
  void watchedPass(desk, "mail", () => new Promise(() => {}));
  desk.clock.advance(5 * MINUTE_MS);
  expect(await health(desk)).toMatchObject({ code: 200, status: "warning" });
  expect(await alerts(desk)).toEqual([expect.stringContaining("returns, mail")]);
  desk.clock.advance(25 * MINUTE_MS);
  expect((await health(desk)).code).toBe(503);
});

test("work that waits too long is a warning, and mail may wait longer than the chat", async () => {
  const desk = await testDesk();
  const queue = async () => (await health(desk)).checks.queue.message;
  await acceptMessage(desk, (await addOrder(desk)).customerId, { text: "Hi", request_id: "1" });
  await desk.queue.enqueue(desk.db, "payout", "rf_1", later(desk.clock.now(), HOUR_MS));
  expect(await queue()).toBeUndefined();
  desk.clock.advance(2 * MINUTE_MS);
  expect(await alerts(desk)).toEqual([expect.stringContaining("chat message has waited 2 min")]);
  await desk.db.run.updateMany({ data: { byMail: true } });
  expect(await queue()).toBeUndefined();
  desk.clock.advance(HOUR_MS + 4 * MINUTE_MS);
  expect(await queue()).toMatch(/mail has waited 66 minutes.*webhook has waited 6 minutes/);
  expect((await health(desk)).code).toBe(200);
});

test("a message that waits to be stored counts as waiting", async () => {
  const desk = await testDesk();
  let finish = (): void => {};
  const slow = new Promise<void>((resolve) => {
    finish = resolve;
  });
  const stored = desk.intake.store("program", () => slow);
  desk.clock.advance(2 * MINUTE_MS);
  expect((await health(desk)).checks.queue.message).toMatch(/message has waited 2 minutes/);
  finish();
  await stored;
  expect((await health(desk)).checks.queue.status).toBe("ok");
});

test("a job has waited only since it was made, though the demo dates it weeks back", async () => {
  const desk = await testDesk();
  await desk.queue.enqueue(desk.db, "payout", "rf_1", later(new Date(), -500 * HOUR_MS));
  expect((await health({ ...desk, clock: systemClock })).checks.queue.status).toBe("ok");
});

test("a database that says nothing fails health after five seconds, with one statement for all", async () => {
  const desk = await testDesk();
  const $queryRaw = vi.fn(() => new Promise(() => {}));
  const silent = { ...desk, db: { $queryRaw } };
  const asked = [health(silent), health(silent)];
  await vi.waitUntil(() => $queryRaw.mock.calls.length > 0);
  desk.clock.advance(5000);
  for (const answer of await Promise.all(asked))
    expect(answer).toMatchObject({ code: 503, error: { code: "database_unavailable" } });
  expect($queryRaw).toHaveBeenCalledOnce();
});
