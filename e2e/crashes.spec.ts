import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ADMIN, startDeskProcess } from "@/lib/testing/desk-process";
import { startModelServer } from "@/lib/testing/model-server";
import { CUSTOMER_EMAIL, sampleOrder } from "@/lib/testing/samples";
import { expect, test } from "./fixtures";

const TURNS = [
  { calls: [["get_order", { order_id: "A" }]] },
  {
    calls: [
      ["add_note", { note: "Broken." }],
      ["issue_refund", { order_id: "A", reason: "damaged" }],
    ],
  },
  { text: "Our staff will look at it." },
];

test("a server killed during each call of a run finishes it, and its refund outlives another restart and is paid once", async () => {
  test.setTimeout(300_000);
  const killedAt = new Set();
  const model = await startModelServer(async ({ messages }) => {
    const turn = messages.filter(({ role }) => role === "assistant").length;
    if (killedAt.has(turn)) return TURNS[turn];
    killedAt.add(turn);
    await restart();
    return {};
  });
  const env = { ...ADMIN, ...model.env, DATA_DIR: mkdtempSync(join(tmpdir(), "refund-desk-")) };
  let desk = startDeskProcess(env);
  const restart = () => {
    desk = desk.then((old) => old.stop("SIGKILL")).then(() => startDeskProcess(env));
    return desk;
  };
  const api = async (...call) => (await (await desk).api(...call)).body;
  try {
    await api("PATCH", "/api/v1/settings", {
      mode: "agent",
      model: { input_per_million: "1", output_per_million: "1" },
      limits: { seconds: 300 },
    });
    await api("PUT", "/api/v1/orders/A", sampleOrder({ id: "A" }));
    const send = () =>
      api("POST", "/api/v1/messages", {
        customer_email: CUSTOMER_EMAIL,
        text: "It broke.",
        request_id: "1",
      }).catch(() => null);
    await expect
      .poll(send, { timeout: 240_000 })
      .toMatchObject({ stop_reason: "completed", own_words: TURNS[2].text });
    expect(model.requests).toHaveLength(6);
    const { data: runs } = await api("GET", "/api/v1/runs");
    expect(runs).toMatchObject([{ cost_estimated: true }]);
    expect(runs[0].steps.flatMap(({ name }) => name ?? [])).toEqual([
      "get_order",
      "add_note",
      "issue_refund",
    ]);

    await restart();
    const { data: refunds } = await api("GET", "/api/v1/refunds");
    expect(refunds).toMatchObject([{ status: "pending", amount: "50.00" }]);
    expect(await api("GET", "/api/console/counts")).toMatchObject({ cases: 1 });
    await api("POST", `/api/v1/refunds/${refunds[0].id}/approve`, { version: 1 });
    expect(
      await api("POST", `/api/v1/refunds/${refunds[0].id}/mark-paid`, { reference: "bank-1" }),
    ).toMatchObject({
      status: "paid",
      amount: "50.00",
    });
    expect(model.requests).toHaveLength(6);
  } finally {
    await (await desk).stop();
    await model.close();
    rmSync(env.DATA_DIR, { recursive: true });
  }
});
