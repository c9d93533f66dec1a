import type { IncomingHttpHeaders, ServerResponse } from "node:http";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test, vi } from "vitest";
import { updateSettings } from "@/lib/desk/settings/update";
import { replaceSigningSecret, signingSecret } from "@/lib/desk/signing-secrets";
import { deliverEvent, RETRY_WAITS_MS } from "@/lib/desk/webhooks/deliver-event";
import { TIMEOUT_MS } from "@/lib/desk/webhooks/post-event";
import { resendEvent, sendTestEvent } from "@/lib/desk/webhooks/send-by-hand";
import { DAY_MS } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { bodyOf, listenOnLoopback } from "@/lib/testing/loopback";
import { runJobs } from "@/lib/testing/run-jobs";
import { addOrder, addRefund } from "@/lib/testing/samples";
import { type TestDesk, testDesk } from "@/lib/testing/test-desk";
import { webhooksWork } from "./webhooks";

async function startShop(
  answer: (response: ServerResponse, call: number) => unknown = (response) => response.end(),
) {
  const calls: { headers: IncomingHttpHeaders; body: string }[] = [];
  const { url, close } = await listenOnLoopback(async (request, response) =>
    answer(response, calls.push({ headers: request.headers, body: await bodyOf(request) })),
  );
  onTestFinished(close);
  return {
    url,
    calls,
    verify: (call: number, secret: string) =>
      new Webhook(secret).verify(calls[call]?.body ?? "", calls[call]?.headers as never),
  };
}

async function deskWithEvent(url: string, allow_private = true) {
  const desk = await testDesk({ settings: { webhooks: { url, allow_private } } });
  must(await sendTestEvent(desk));
  return desk;
}

async function work(desk: TestDesk, afterMs = 0) {
  desk.clock.advance(afterMs);
  await runJobs(desk, webhooksWork);
  return desk.db.webhookDelivery.findFirstOrThrow();
}

test("a refund reaches the shop once, with a signature that the standard library accepts", async () => {
  const shop = await startShop();
  const desk = await testDesk({ settings: { webhooks: { url: shop.url, allow_private: true } } });
  const refund = await addRefund(desk, await addOrder(desk));
  await work(desk);
  expect(await work(desk, DAY_MS)).toMatchObject({
    attempts: 1,
    lastStatus: 200,
    deliveredAt: expect.any(Date),
  });
  expect(shop.calls).toHaveLength(1);
  expect(shop.verify(0, await signingSecret(desk, "webhook"))).toMatchObject({
    type: "refund.pending",
    data: { id: refund.id, amount: "50.00" },
  });
});

test("a failed event waits, and then comes again under the same id", async () => {
  const shop = await startShop((response, call) =>
    response.writeHead(call === 1 ? 500 : 204).end(),
  );
  const desk = await deskWithEvent(shop.url);
  await work(desk);
  expect(await work(desk, 4000)).toMatchObject({
    attempts: 1,
    lastError: "The address answered 500.",
    deliveredAt: null,
  });
  const { id, lastError } = await work(desk, 1000);
  expect(lastError).toBeNull();
  expect(shop.calls.map(({ headers }) => headers["webhook-id"])).toEqual([id, id]);
});

test("the last failure raises an alert, and an admin can send the event again", async () => {
  const attempts = RETRY_WAITS_MS.length + 1;
  const shop = await startShop((response, call) =>
    response.writeHead(call <= attempts ? 503 : 200).end(),
  );
  const desk = await deskWithEvent(shop.url);
  for (let day = 0; day <= attempts; day += 1) await work(desk, DAY_MS);
  const failed = await work(desk, DAY_MS);
  expect(failed).toMatchObject({ attempts, nextAttemptAt: null, deliveredAt: null });
  expect(await desk.db.alert.count({ where: { kind: "webhook_failed" } })).toBe(1);
  must(await resendEvent(desk, desk.admin, failed.id));
  expect(await work(desk)).toMatchObject({ lastStatus: 200, deliveredAt: expect.any(Date) });
});

test.each(["127.0.0.1", "localhost"])(
  "nothing is sent to %s until private addresses are allowed",
  async (host) => {
    const shop = await startShop();
    const desk = await deskWithEvent(shop.url.replace("127.0.0.1", host), false);
    expect((await work(desk)).lastError).toContain("The address is private");
    expect(shop.calls).toHaveLength(0);
    must(await updateSettings(desk, desk.admin, { webhooks: { allow_private: true } }));
    await work(desk, DAY_MS);
    expect(shop.calls).toHaveLength(1);
  },
);

test("a redirect is a failure, and is not followed", async () => {
  const elsewhere = await startShop();
  const shop = await startShop((response) =>
    response.writeHead(307, { location: elsewhere.url }).end(),
  );
  expect(await work(await deskWithEvent(shop.url))).toMatchObject({
    lastStatus: 307,
    deliveredAt: null,
  });
  expect(elsewhere.calls).toHaveLength(0);
});

test("a shop that never answers gets one attempt at a time, until it times out", async () => {
  const shop = await startShop(() => {});
  const desk = await deskWithEvent(shop.url);
  const { id } = await desk.db.webhookDelivery.findFirstOrThrow();
  const first = deliverEvent(desk, id);
  await vi.waitUntil(() => shop.calls.length > 0, { timeout: 60_000 });
  await deliverEvent(desk, id);
  desk.clock.advance(TIMEOUT_MS);
  await first;
  expect(await desk.db.webhookDelivery.findFirst()).toMatchObject({
    attempts: 1,
    lastError: "No answer came within 15 seconds.",
  });
});

test("a replaced secret signs nothing more", async () => {
  const shop = await startShop();
  const desk = await deskWithEvent(shop.url);
  const old = await signingSecret(desk, "webhook");
  const replaced = must(await replaceSigningSecret(desk, desk.admin, "webhook"));
  await work(desk);
  expect(shop.verify(0, replaced)).toMatchObject({ type: "desk.test" });
  expect(() => shop.verify(0, old)).toThrow();
});

test("a manager cannot set the address, and without one there is no test event", async () => {
  const desk = await testDesk();
  expect(
    await updateSettings(desk, desk.manager, { webhooks: { url: "http://127.0.0.1/" } }),
  ).toMatchObject({ kind: "forbidden" });
  expect(await sendTestEvent(desk)).toMatchObject({ code: "no_webhook_address" });
});
