import { expect, test, vi } from "vitest";
import { POST } from "@/app/api/v1/messages/route";
import { storeToken } from "@/lib/access/tokens";
import { CONNECTIONS, inLane } from "@/lib/db/lanes";
import { readConfig } from "@/lib/desk/config";
import { shareDesk } from "@/lib/desk/current";
import { newIntake } from "@/lib/desk/intake";
import { newRunQueue } from "@/lib/desk/run-queue";
import { currentSettings } from "@/lib/desk/settings/read";
import { MINUTE_MS } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { runsWork } from "@/lib/jobs/runs";
import { systemClock } from "@/lib/operations/open-desk";
import { ownConversation } from "@/lib/support/conversations/own-conversation";
import { ANSWER, agentDesk } from "@/lib/testing/agent-desk";
import { everyRow } from "@/lib/testing/every-row";
import { runJobs } from "@/lib/testing/run-jobs";
import { addOrder, CUSTOMER_EMAIL } from "@/lib/testing/samples";
import { testDesk } from "@/lib/testing/test-desk";
import { chatThread } from "@/lib/views/chat/thread";
import { queueRun } from "./accept-message";
import { takeMessage } from "./admit-message";
import { answerMessage } from "./answer-message";
import { runsInFlight } from "./in-flight";

const WAIT = { timeout: 30_000 };

/** The model answers nothing until it is opened. */
async function busyDesk(env: Record<string, string>) {
  let open = (): void => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  const { desk, model } = await agentDesk(() => opened.then(() => ANSWER), { env });
  const { customerId } = await addOrder(desk);
  const asked = () => model.requests.map(({ messages }) => messages.at(-1)?.content);
  const chat = (text: string) => takeMessage(desk, customerId, { text, request_id: text });
  const mail = async (text: string) => {
    const choice = { customerId, conversationId: null, title: text };
    const { id: conversationId } = must(await ownConversation(desk.db, choice, desk.clock.now()));
    const said = { customerId, conversationId, text, byMail: true };
    await queueRun(desk, desk.db, await currentSettings(desk.db), said);
  };
  const sweep = () => {
    desk.clock.advance(1000);
    return runJobs(desk, runsWork);
  };
  return { desk, customerId, open, asked, chat, mail, sweep };
}

test("past the bound a message gets 429 and leaves nothing, while every one taken is answered", async () => {
  const { desk, open, asked } = await busyDesk({ RUNS_AT_ONCE: "2", RUNS_WAITING: "3" });
  shareDesk(desk);
  const token = await storeToken(desk.db, { staffId: desk.support.id, name: "T" }, new Date());
  const post = (text: string, customer_email = CUSTOMER_EMAIL) => {
    const body = JSON.stringify({ text, customer_email, request_id: text });
    const headers = { authorization: `Bearer ${token}` };
    const request = new Request("http://127.0.0.1/api/v1/messages", {
      method: "POST",
      headers,
      body,
    });
    return POST(request, { params: Promise.resolve({}) });
  };
  const taken = ["a", "b", "c", "d", "e"].map((text) => post(text));
  await expect.poll(async () => [await desk.db.run.count(), asked().length], WAIT).toEqual([5, 2]);

  const refused = await post("marmalade", "marmalade@example.com");
  expect([refused.status, refused.headers.get("retry-after")]).toEqual([429, "5"]);
  expect(await refused.json()).toMatchObject({ error: { code: "queue_full" } });
  const rows = await everyRow((sql) => desk.db.$queryRawUnsafe(sql));
  expect(JSON.stringify(rows)).not.toContain("marmalade");
  expect(await desk.db.run.count({ where: { state: "running" } })).toBe(2);

  open();
  for (const answer of await Promise.all(taken))
    expect(await answer.json()).toMatchObject({ stop_reason: "completed" });
  expect((await post("marmalade")).status).toBe(200);
});

test("a customer sees that they wait, may repeat when it is full, and loses no time by it", async () => {
  const shop = await busyDesk({ RUNS_AT_ONCE: "1", RUNS_WAITING: "1" });
  const { desk, customerId, chat } = shop;
  await chat("first");
  const second = must(await chat("second"));
  await expect.poll(shop.asked, WAIT).toEqual(["first"]);
  const thread = must(await chatThread(desk.db, { customerId, ...second }, desk.clock.now()));
  expect(thread.progress).toEqual([expect.stringContaining("in the queue")]);
  expect(await chat("third")).toMatchObject({ code: "queue_full" });
  expect(must(await chat("second"))).toEqual(second);

  desk.clock.advance(5 * MINUTE_MS);
  shop.open();
  await runsInFlight();
  expect(await desk.db.run.findUnique({ where: { id: second.runId } })).toMatchObject({
    stopReason: "completed",
  });
});

test("repeats of a message share its place, which stays taken until the last has ended", async () => {
  const { desk, chat, open, asked } = await busyDesk({ RUNS_AT_ONCE: "1", RUNS_WAITING: "1" });
  const message = { text: "first", request_id: "1", customer_email: CUSTOMER_EMAIL };
  const repeats = [1, 2, 3].map(() => answerMessage(desk, message));
  await expect.poll(asked, WAIT).toEqual(["first"]);
  expect(await answerMessage(desk, { ...message, text: "other" })).toMatchObject({ ok: false });
  expect((await chat("second")).ok).toBe(true);
  expect(await chat("third")).toMatchObject({ code: "queue_full" });
  open();
  await Promise.all(repeats);
  await runsInFlight();
  expect(await desk.db.run.count()).toBe(2);
  expect(desk.intake.holds("message 1")).toBe(false);
});

test("a message that is refused for its own sake gives its place back", async () => {
  const { desk, customerId, chat, open } = await busyDesk({ RUNS_AT_ONCE: "1", RUNS_WAITING: "0" });
  const lost = { text: "Hi", request_id: "lost", conversation_id: "none" };
  expect(await takeMessage(desk, customerId, lost)).toMatchObject({ kind: "not_found" });
  const byApi = await answerMessage(desk, { ...lost, customer_email: CUSTOMER_EMAIL });
  expect(byApi).toMatchObject({ kind: "not_found" });
  expect((await chat("Hello")).ok).toBe(true);
  open();
  await runsInFlight();
});

test("a backlog of mail takes a quarter of the turns, and no place from the chat", async () => {
  const shop = await busyDesk({ RUNS_AT_ONCE: "4", RUNS_WAITING: "0" });
  for (let number = 0; number < 8; number++) await shop.mail(`mail ${number}`);
  await shop.sweep();
  await expect.poll(shop.asked, WAIT).toEqual(["mail 0"]);
  for (const text of ["a", "b", "c"]) must(await shop.chat(text));
  await expect.poll(() => shop.asked().sort(), WAIT).toEqual(["a", "b", "c", "mail 0"]);
  shop.open();
  await runsInFlight();
  expect(await shop.desk.db.run.count({ where: { stopReason: "completed" } })).toBe(11);
});

test("the chat goes before mail that came earlier, and a stopping desk begins no more mail", async () => {
  const shop = await busyDesk({ RUNS_AT_ONCE: "1" });
  await shop.chat("first");
  await shop.mail("mail");
  await shop.sweep();
  await shop.chat("second");
  shop.open();
  await runsInFlight();
  expect(shop.asked()).toEqual(["first", "second", "mail"]);

  await shop.mail("late");
  shop.desk.runs.holdMail();
  await shop.sweep();
  await runsInFlight();
  expect(await shop.desk.db.run.count({ where: { state: "queued" } })).toBe(1);
});

test("a caller whose message was stored before the database went is told so", async () => {
  const { desk } = await agentDesk([ANSWER]);
  const gone = Object.assign(new Error("gone"), { code: "ECONNRESET" });
  const cutOff = { ...desk, model: { ...desk.model, complete: () => Promise.reject(gone) } };
  const message = { text: "Hi", request_id: "1", customer_email: CUSTOMER_EMAIL };
  expect(await answerMessage(cutOff, message)).toMatchObject({ code: "answer_pending" });
  desk.clock.advance(10_000);
  expect(must(await answerMessage(desk, message)).stop_reason).toBe("completed");
});

test("on the embedded database a page's statement passes the runs that wait for it", async () => {
  const { db } = await testDesk();
  let done = 0;
  const runs = Array.from({ length: 50 }, () =>
    inLane("runs", () => db.$queryRaw`SELECT 1`).then(() => done++),
  );
  await Promise.race(runs);
  await db.$queryRaw`SELECT 2`;
  expect(done).toBeLessThan(5);
  await Promise.all(runs);
});

test("more runs begin only as the busy ones come to wait for the model", async () => {
  const runs = newRunQueue(readConfig({ RUNS_AT_ONCE: "6" }));
  const never = () => new Promise<void>(() => {});
  const callModel: (() => void)[] = [];
  for (let number = 0; number < 10; number++)
    void runs.inTurn("chat", async () => {
      await new Promise<void>((resolve) => callModel.push(resolve));
      await runs.whileWaiting(never);
    });
  const begunAfter = async (calls: number) => {
    for (const call of callModel.slice(0, calls)) call();
    await new Promise(setImmediate);
    return callModel.length;
  };
  expect([await begunAfter(0), await begunAfter(1), await begunAfter(5)]).toEqual([4, 5, 6]);
});

test("runs whose answers come together go back to work a few at a time, before any new one", async () => {
  const runs = newRunQueue(readConfig({}));
  let answer = (): void => {};
  const answered = new Promise<void>((resolve) => {
    answer = resolve;
  });
  const inTools: (() => void)[] = [];
  const begun = vi.fn(async () => {});
  for (let number = 0; number < 6; number++)
    void runs.inTurn("chat", async () => {
      await runs.whileWaiting(() => answered);
      await new Promise<void>((resolve) => inTools.push(resolve));
    });
  const afterEnding = async (count: number) => {
    for (const end of inTools.slice(0, count)) end();
    await new Promise(setImmediate);
    return [inTools.length, begun.mock.calls.length];
  };
  await afterEnding(0);
  answer();
  expect(await afterEnding(0)).toEqual([4, 0]);
  void runs.inTurn("chat", begun);
  expect([await afterEnding(2), await afterEnding(3)]).toEqual([
    [6, 0],
    [6, 1],
  ]);
});

test("a repeat of a message that still waits to be stored is not refused, and makes no second run", async () => {
  const { desk, chat, open } = await busyDesk({ RUNS_AT_ONCE: "1", RUNS_WAITING: "0" });
  let unblock = (): void => {};
  const blocked = new Promise<void>((resolve) => {
    unblock = resolve;
  });
  for (let held = 0; held < CONNECTIONS.messages; held++)
    void desk.intake.store("program", () => blocked);
  const both = [chat("same"), chat("same")];
  expect(await chat("other")).toMatchObject({ code: "queue_full" });
  unblock();
  const [first, second] = (await Promise.all(both)).map(must);
  open();
  await runsInFlight();
  expect([second, await desk.db.run.count()]).toEqual([first, 1]);
});

test("a person's message is stored before a flood's, and an outage ends the whole line at once", async () => {
  const intake = newIntake(readConfig({}), systemClock);
  const begun: { name: string; end(): void; fail(fault: Error): void }[] = [];
  const store = (sender, name) =>
    intake
      .store(sender, () => new Promise<void>((end, fail) => begun.push({ name, end, fail })))
      .catch(({ code }) => code);
  const flood = Array.from({ length: 10 }, () => store("program", "flood"));
  void store("person", "person");
  await new Promise(setImmediate);
  begun[0].end();
  await flood[0];
  await new Promise(setImmediate);
  expect(begun.at(-1).name).toBe("person");

  begun[1].fail(Object.assign(new Error("gone"), { code: "ECONNRESET" }));
  expect([await flood[9], begun.length]).toEqual(["ECONNRESET", CONNECTIONS.messages + 1]);
  void store("program", "later");
  await expect.poll(() => begun.at(-1).name).toBe("later");
});
