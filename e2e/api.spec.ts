import { randomUUID } from "node:crypto";
import { sampleOrder } from "@/lib/testing/samples";
import { expect, test } from "./fixtures";

async function newOrder(desk, changes = {}) {
  const email = `${randomUUID()}@example.com`;
  const order = sampleOrder({ id: `#${randomUUID()}/100%`, customer: { email }, ...changes });
  const path = `/api/v1/orders/${encodeURIComponent(order.id)}`;
  expect(await desk.api("PUT", path, order)).toMatchObject({
    status: 201,
    body: { id: order.id, refundable: order.paid },
  });
  return {
    order,
    path,
    ask: {
      customer_email: email.toUpperCase(),
      order_id: order.id,
      reason: "damaged",
      request_id: randomUUID(),
    },
  };
}

async function tokenOf(desk, role) {
  const { body } = await desk.api("POST", "/api/v1/staff", {
    email: `${randomUUID()}@example.com`,
    name: "Sample Staff",
    role,
  });
  return body;
}

test("a refund goes from request to paid, and every kind of repeat gets the same one", async ({
  desk,
}) => {
  const { path, ask, order } = await newOrder(desk);
  const first = await desk.api("POST", "/api/v1/refunds", ask);
  expect(first).toMatchObject({
    status: 201,
    body: { amount: "50.00", status: "pending", verdict: "due" },
  });
  expect(await desk.api("POST", "/api/v1/refunds", ask)).toEqual(first);
  expect(await desk.api("POST", "/api/v1/refunds", { ...ask, request_id: randomUUID() })).toEqual({
    ...first,
    status: 200,
  });
  expect((await desk.api("POST", "/api/v1/refunds", { ...ask, reason: "late" })).status).toBe(409);
  expect((await desk.api("GET", path)).body.refundable).toBe("0.00");

  const refund = `/api/v1/refunds/${first.body.id}`;
  expect((await desk.api("POST", `${refund}/approve`, { version: 7 })).status).toBe(409);
  expect(
    (await desk.api("POST", `${refund}/approve`, { version: 1, amount: "40.00" })).body,
  ).toMatchObject({
    status: "approved",
    amount: "40.00",
  });
  expect(
    (await desk.api("POST", `${refund}/mark-paid`, { reference: "bank-1" })).body,
  ).toMatchObject({
    status: "paid",
    provider_reference: "bank-1",
  });
  const listed = await desk.api(
    "GET",
    `/api/v1/refunds?status=paid&order_id=${encodeURIComponent(order.id)}`,
  );
  expect(listed.body).toMatchObject({ data: [{ id: first.body.id }], next_cursor: null });
});

test("a token has its owner's role as it is now", async ({ desk }) => {
  const { id, api_token } = await tokenOf(desk, "support");
  const refund = await desk.api("POST", "/api/v1/refunds", (await newOrder(desk)).ask, api_token);
  const approve = async () =>
    (await desk.api("POST", `/api/v1/refunds/${refund.body.id}/approve`, { version: 1 }, api_token))
      .status;
  expect(await approve()).toBe(403);
  expect((await desk.api("PATCH", "/api/v1/settings", { mode: "guided" }, api_token)).status).toBe(
    403,
  );
  expect(
    (await desk.api("PATCH", `/api/v1/staff/${id}`, { role: "admin" }, api_token)).status,
  ).toBe(403);
  await desk.api("PATCH", `/api/v1/staff/${id}`, { role: "manager" });
  expect(await approve()).toBe(200);
  await desk.api("PATCH", `/api/v1/staff/${id}`, { disabled: true });
  expect(await approve()).toBe(401);
});

test("bad input gets an error that names its cause", async ({ desk }) => {
  const { ask, order, path } = await newOrder(desk);
  for (const [method, to, body, status, cause] of [
    ["POST", "/api/v1/refunds", "{not json", 400, "JSON"],
    ["POST", "/api/v1/refunds", { ...ask, order_id: undefined }, 422, "order_id"],
    [
      "POST",
      "/api/v1/refunds",
      { ...ask, customer_email: "stranger@example.com" },
      404,
      "no order",
    ],
    ["PUT", path, { ...order, paid: 50.5 }, 422, "paid"],
    ["POST", "/api/v1/messages", { ...ask, text: "x".repeat(5000) }, 422, "4000"],
    ["POST", "/api/v1/messages", { ...ask, text: "x".repeat(2_000_000) }, 413, "limit"],
    ["GET", "/api/v1/runs?limit=201", undefined, 422, "limit"],
    ["GET", "/api/v1/nothing", undefined, 404, "route"],
  ]) {
    expect(await desk.api(method, to, body)).toMatchObject({
      status,
      body: { error: { message: expect.stringContaining(cause) } },
    });
  }
});

test("with no model, a message goes to staff and leaves a run", async ({ desk }) => {
  const { body } = await desk.api("POST", "/api/v1/messages", {
    ...(await newOrder(desk)).ask,
    text: "Hello",
  });
  expect(body).toMatchObject({ stop_reason: "handed_off", refund_ids: [] });
  expect((await desk.api("GET", `/api/v1/runs/${body.run_id}`)).body).toMatchObject({
    mode: "guided",
    cost: "0.00",
    steps: [],
  });
});
