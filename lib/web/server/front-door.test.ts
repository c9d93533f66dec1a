import { pino } from "pino";
import { expect, onTestFinished, test, vi } from "vitest";
import { storeToken } from "@/lib/access/tokens";
import { answerMessage } from "@/lib/agent/answer-message";
import { MINUTE_MS } from "@/lib/domain/clock";
import { listenOnLoopback } from "@/lib/testing/loopback";
import { testDesk } from "@/lib/testing/test-desk";
import { ANONYMOUS_REQUESTS, frontDoor } from "./front-door";

async function door(desk) {
  const { url, close } = await listenOnLoopback(
    frontDoor(desk, (request, response) => response.end(request.headers["x-desk-client"])),
  );
  onTestFinished(close);
  return (path, headers = {}) => fetch(url + path, { headers });
}

test("every answer has the security headers, and only the shop's origins may frame only the widget", async () => {
  const origins = ["https://shop.example.com", "http://127.0.0.1:8080"];
  const get = await door(
    await testDesk({
      env: { PUBLIC_URL: "https://refunds.example.com" },
      settings: { widget: { origins } },
    }),
  );
  for (const path of [
    "/inbox",
    "/api/v1/refunds",
    "/widget/../inbox",
    "/widgets",
    "/inbox?/widget",
  ]) {
    expect(Object.fromEntries((await get(path)).headers)).toMatchObject({
      "content-security-policy": expect.stringMatching(/frame-ancestors 'none'$/),
      "x-frame-options": "DENY",
      "x-content-type-options": "nosniff",
      "referrer-policy": "same-origin",
      "strict-transport-security": "max-age=31536000",
    });
  }
  const { headers } = await get("/widget?open=1");
  expect(headers.get("content-security-policy").split("frame-ancestors ")[1]).toBe(
    origins.join(" "),
  );
  expect(headers.has("x-frame-options")).toBe(false);
  expect((await get("/widget.js")).headers.get("cross-origin-resource-policy")).toBe(
    "cross-origin",
  );
});

test("with no origins nobody frames the widget, plain HTTP gets no HSTS, and no two pages share a nonce", async () => {
  const get = await door(await testDesk());
  const [first, second] = [(await get("/widget")).headers, (await get("/widget")).headers];
  expect(first.get("content-security-policy")).toMatch(
    /script-src 'self' 'nonce-[\w-]+';.*frame-ancestors 'none'$/,
  );
  expect(first.get("content-security-policy")).not.toBe(second.get("content-security-policy"));
  expect(first.has("strict-transport-security")).toBe(false);
});

test("a caller cannot choose its address, unless a trusted proxy wrote it", async () => {
  const headers = { "x-desk-client": "chosen", "x-forwarded-for": "chosen, by-proxy" };
  const desk = await testDesk();
  expect(await (await (await door(desk))("/", headers)).text()).toBe("127.0.0.1");
  const behindProxy = await door({ ...desk, config: { ...desk.config, TRUST_PROXY: true } });
  expect(await (await behindProxy("/", headers)).text()).toBe("by-proxy");
});

test("a flood of anonymous requests is stopped, while tokens and the health check still pass", async () => {
  const desk = await testDesk();
  const get = await door(desk);
  const token = { authorization: "Bearer sample" };
  for (let sent = 0; sent < ANONYMOUS_REQUESTS.most; sent++)
    expect((await get("/sign-in")).status).toBe(200);
  const refused = await get("/chat");
  expect([
    refused.status,
    (await refused.json()).error.code,
    refused.headers.has("retry-after"),
  ]).toEqual([429, "rate_limited", true]);
  expect((await get("/api/auth/csrf", token)).status).toBe(429);
  expect((await get("/api/v1/refunds", token)).status).toBe(200);
  expect((await get("/api/health")).status).toBe(200);
  desk.clock.advance(MINUTE_MS);
  expect((await get("/sign-in")).status).toBe(200);
});

test("the log names the route, and nothing that the caller sent", async () => {
  const lines = [];
  const log = pino(
    { base: undefined, timestamp: false },
    { write: (line) => lines.push(JSON.parse(line)) },
  );
  const get = await door({ ...(await testDesk()), log });
  await get("/api/v1/orders/customer@example.com?token=secret", { authorization: "Bearer secret" });
  await vi.waitFor(() =>
    expect(lines).toEqual([
      {
        level: 30,
        method: "GET",
        path: "/api/v1/orders/:id",
        status: 200,
        durationMs: expect.any(Number),
        msg: "request",
      },
    ]),
  );
});

test("an address that is no text is refused before it reaches a page", async () => {
  const get = await door(await testDesk());
  for (const id of ["%ED%A0%80", "%00", "%"]) expect((await get(`/orders/${id}`)).status).toBe(400);
  expect((await get("/orders/%2350%25%C3%A9")).status).toBe(200);
});

test("a full queue turns a new message away before Next, and leaves every other whole to its route", async () => {
  const desk = await testDesk({ env: { RUNS_AT_ONCE: "1", RUNS_WAITING: "0" } });
  const token = await storeToken(desk.db, { staffId: desk.support.id, name: "T" }, new Date());
  const message = (request_id) => ({ request_id, text: "Hi", customer_email: "a@example.com" });
  await answerMessage(desk, message("taken"));
  const echo = async (request, response) =>
    // As Next reads it.
    response.end(
      await new Request("http://desk", { method: "POST", body: request, duplex: "half" }).text(),
    );
  const { url, close } = await listenOnLoopback(frontDoor(desk, echo));
  onTestFinished(close);
  const post = (body, bearer = token) =>
    fetch(`${url}/api/v1/messages`, {
      method: "POST",
      headers: { authorization: `Bearer ${bearer}` },
      body,
    });
  const fresh = JSON.stringify(message("new"));
  expect(await (await post(fresh)).text()).toBe(fresh);

  desk.intake.takePlace("another");
  const refused = await post(fresh);
  expect([refused.status, refused.headers.get("retry-after")]).toEqual([429, "5"]);
  expect(await refused.json()).toMatchObject({ error: { code: "queue_full" } });
  for (const [body, bearer] of [
    [JSON.stringify(message("taken"))],
    ["{"],
    [""],
    [" ".repeat(200_000)],
    [fresh, "x"],
  ])
    expect(await (await post(body, bearer)).text()).toBe(body);
});
