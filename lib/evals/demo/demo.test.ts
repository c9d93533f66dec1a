import { expect, test } from "vitest";
import { openThrowaway } from "@/lib/db/throwaway";
import { readConfig } from "@/lib/desk/config";
import { currentSettings, pricesOf } from "@/lib/desk/settings/read";
import { must } from "@/lib/domain/result";
import { openDesk } from "@/lib/operations/open-desk";
import { testDesk } from "@/lib/testing/test-desk";
import { fillDemo } from "./fill-demo";
import { playGuard } from "./play-guard";

test("the demo fills once with labelled history, and each guard's scene ends as its card says", async ({
  onTestFinished,
}) => {
  const desk = await openDesk(readConfig({ LOG_LEVEL: "silent" }), {
    connection: await openThrowaway(),
  });
  onTestFinished(desk.close);
  await fillDemo(desk);
  const runs = await desk.db.run.count();
  await fillDemo(desk);
  expect(await desk.db.run.count({ where: { scripted: true, state: "ended" } })).toBe(runs);
  expect(
    (await desk.db.ledgerEntry.groupBy({ by: ["provider", "currency"] })).map(
      ({ provider }) => provider,
    ),
  ).toEqual(["demo", "demo", "demo"]);
  expect(pricesOf(await currentSettings(desk.db))).toBeNull();

  const played = async (name) => {
    const { runId } = must(await playGuard(desk, name));
    return {
      ...(await desk.db.run.findUnique({ where: { id: runId } })),
      refunds: await desk.db.refund.findMany({ where: { runId } }),
    };
  };
  expect(await played("stuck")).toMatchObject({ stopReason: "cost_limit", refunds: [] });
  expect(await played("planted")).toMatchObject({
    withheldReply: expect.stringContaining("5,000"),
    refunds: [{ amountMinor: 6980n, verdict: "check" }],
  });
  expect(await played("twice")).toMatchObject({
    stopReason: "completed",
    withheldReply: null,
    refunds: [{ amountMinor: 1500n }],
  });
  expect(await played("inflated")).toMatchObject({ stopReason: "handed_off", refunds: [] });
});

test("a real desk plays no scene", async () => {
  const desk = await testDesk();
  expect(await playGuard(desk, "stuck")).toMatchObject({ code: "demo_only" });
  expect(await desk.db.order.count()).toBe(0);
});
