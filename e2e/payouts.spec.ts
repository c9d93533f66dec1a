import { readFileSync } from "node:fs";
import { ADMIN, type DeskProcess, startDeskProcess } from "@/lib/testing/desk-process";
import { postgresPrograms, startCluster } from "@/lib/testing/postgres-cluster";
import { CUSTOMER_EMAIL, sampleOrder } from "@/lib/testing/samples";
import { StripeStandIn } from "@/lib/testing/stripe-stand-in";
import { serveStripe, signEvent } from "@/lib/testing/stripe-wire";
import { test as base, expect, expectAccessible, signInAsAdmin } from "./fixtures";

const QUICK = { approval: { undo_seconds: 0 }, payouts: { poll_seconds: 0.5 } };

/** A stand-in Stripe, and desks that pay through it. Replace `answer` to act between them. */
const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  shop: async ({}, use) => {
    const stripe = new StripeStandIn({ now: () => new Date() });
    const stops = [];
    const shop = {
      stripe,
      answer: (call) => stripe.answer(call),
      async start(env = {}) {
        // An address for each desk, so that a test knows which one is calling.
        let desk: DeskProcess;
        const server = await serveStripe((call) => shop.answer({ ...call, from: desk }));
        stops.push(server.close);
        desk = await startDeskProcess({ ...ADMIN, ...server.env, ...env });
        stops.unshift(() => desk.stop("SIGKILL"));
        await desk.api("PATCH", "/api/v1/settings", QUICK);
        return desk;
      },
      async postgres() {
        const cluster = await startCluster();
        stops.push(cluster.destroy);
        return cluster;
      },
      async approve(desk, id, provider = "stripe") {
        const reference =
          provider === "stripe" ? stripe.addPayment({ amount: 5000, currency: "gbp" }) : null;
        await desk.api(
          "PUT",
          `/api/v1/orders/${id}`,
          sampleOrder({ id, payment: { provider, reference } }),
        );
        const wish = {
          customer_email: CUSTOMER_EMAIL,
          order_id: id,
          reason: "damaged",
          request_id: id,
        };
        const { body: refund } = await desk.api("POST", "/api/v1/refunds", wish);
        expect(
          (
            await desk.api("POST", `/api/v1/refunds/${refund.id}/approve`, {
              version: refund.version,
            })
          ).status,
        ).toBe(200);
        return refund.id;
      },
    };
    await use(shop);
    for (const stop of stops) await stop();
  },
});

const statusOf = (desk, id) =>
  expect.poll(async () => (await desk.api("GET", `/api/v1/refunds/${id}`)).body.status);

/**
 * Resolves when a request to make a refund arrives. It is never answered, and acts only if `acts`.
 */
function nextSend(shop, { acts }) {
  return new Promise((arrived) => {
    shop.answer = (call) => {
      if (call.method !== "POST") return shop.stripe.answer(call);
      shop.answer = (next) => shop.stripe.answer(next);
      if (acts) shop.stripe.answer(call);
      arrived(call);
      return new Promise(() => {});
    };
  });
}

test("staff pay by hand, pause, see why a payout waits, and close the month", async ({
  page,
  shop,
}) => {
  const desk = await shop.start();
  await signInAsAdmin(page, desk);
  await shop.approve(desk, "by-hand", "manual");
  await page.goto(`${desk.url}/payouts`);
  await page.getByRole("button", { name: /^Mark paid/ }).click();
  await page.getByLabel("Payment reference").fill("=bank-1");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("list", { name: "Paid", exact: true })).toContainText(
    "By hand: =bank-1",
  );

  await page.getByRole("button", { name: "Set a cap" }).click();
  await page.getByLabel("Currency").fill("gbp");
  await page.getByLabel("Amount").fill("60.00");
  await page.getByRole("button", { name: "Save cap" }).click();
  await page.getByRole("button", { name: "Pause payouts" }).click();
  await expect(page.getByRole("button", { name: "Resume payouts" })).toBeVisible();
  await shop.approve(desk, "first");
  await shop.approve(desk, "second");
  const inFlight = page.getByRole("list", { name: "In flight" });
  await expect(inFlight).toContainText("Payouts are paused.");
  await page.getByRole("button", { name: "Resume payouts" }).click();
  await expect(inFlight).toContainText("today's cap of £60.00");
  await expect(page.getByText("£50.00 of £60.00 sent today")).toBeVisible();
  await expect(page.getByRole("list", { name: "Paid", exact: true })).toContainText("Stripe: re_1");
  await expectAccessible(page);

  shop.stripe.setStatus(shop.stripe.refunds[0], "failed");
  const [body, signature] = signEvent(shop.stripe.events.at(-1), new Date());
  const delivered = await page.request.post(`${desk.url}/api/webhooks/stripe`, {
    data: body,
    headers: { "stripe-signature": signature },
  });
  expect(delivered.status()).toBe(200);
  await expect(page.getByRole("list", { name: "Failed" })).toContainText(
    "expired or canceled card",
  );

  shop.stripe.addRefund(shop.stripe.addPayment({ amount: 700, currency: "gbp" }), 700);
  await page.getByRole("link", { name: "Reconcile" }).click();
  await expect(page.getByRole("region", { name: "Totals" })).toContainText(/£150\.00.*Adds up/);
  await expect(page.getByRole("region", { name: "Differences" })).toContainText(
    /Made outside the desk.*£7\.00/,
  );
  await expectAccessible(page);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download comparison" }).click(),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toMatch(
    /'=bank-1,,,by_hand\r\n.*7\.00,succeeded,made_outside/,
  );
});

test("staff try a failed payout again, pay another by hand, and download the dates on screen", async ({
  page,
  shop,
}) => {
  const desk = await shop.start();
  await signInAsAdmin(page, desk);
  shop.stripe.failSends("refuse", "refuse");
  for (const id of ["again", "by-bank"])
    await statusOf(desk, await shop.approve(desk, id)).toBe("failed");
  await page.goto(`${desk.url}/payouts`);
  await expect(page.getByText("Stripe is in test mode")).toBeVisible();
  await page.getByRole("button", { name: /^Try again: order again/ }).click();
  await expect(page.getByRole("list", { name: "Failed" }).getByRole("listitem")).toHaveCount(1);

  await page.goto(`${desk.url}/inbox?view=failed`);
  await expect(page.getByRole("button", { name: /^Try again/ })).toBeVisible();
  await page.getByRole("button", { name: /^Pay by hand instead/ }).click();
  await page.getByLabel("Payment reference").fill("bank-7");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Booked £50.00 as paid by hand").first()).toBeVisible();

  shop.stripe.fault = () => "503";
  const downloaded = async () => {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: "Download CSV" }).click(),
    ]);
    return readFileSync(await download.path(), "utf8");
  };
  for (const path of ["/dashboard/refunded", "/reconciliation"]) {
    await page.goto(`${desk.url}${path}`);
    await expectAccessible(page);
    expect(await downloaded()).toContain("by-bank,payment,50.00");
    await page.getByLabel("From", { exact: true }).fill("2020-01-01");
    await page.getByLabel("To", { exact: true }).fill("2020-01-31");
    expect(await downloaded()).not.toContain("by-bank");
  }
  await page.getByRole("button", { name: "Download comparison" }).click();
  await expect(page.getByText("Stripe's record could not be read").first()).toBeVisible();
});

test.describe("on a PostgreSQL server", () => {
  test.skip(!postgresPrograms() && !process.env.CI, "No PostgreSQL server is installed.");

  for (const acts of [true, false]) {
    test(`of two servers, one is killed ${acts ? "after" : "before"} Stripe acts, and the other ends it with one refund`, async ({
      shop,
    }) => {
      const { url: DATABASE_URL } = await shop.postgres();
      const sending = nextSend(shop, { acts });
      const [first, second] = [
        await shop.start({ DATABASE_URL }),
        await shop.start({ DATABASE_URL }),
      ];
      const id = await shop.approve(first, "killed");
      const { key, from: doomed } = await sending;
      const survivor = doomed === first ? second : first;
      await doomed.stop("SIGKILL");
      await statusOf(survivor, id).toBe("paid");
      expect(shop.stripe.sends().map((call) => call.key)).toEqual([key]);
      expect(shop.stripe.refunds).toHaveLength(1);
    });
  }

  test("a database that goes away in mid-payout gives clear errors, and the desk then pays once with no restart", async ({
    shop,
  }) => {
    const cluster = await shop.postgres();
    const desk = await shop.start({ DATABASE_URL: cluster.url });
    const gone = new Promise((resolve) => {
      shop.answer = (call) => {
        if (call.method === "POST") resolve(cluster.stop());
        return shop.stripe.answer(call);
      };
    });
    const id = await shop.approve(desk, "outage");
    await gone;
    shop.answer = (call) => shop.stripe.answer(call);
    for (const path of ["/api/health", `/api/v1/refunds/${id}`])
      expect(await desk.api("GET", path)).toMatchObject({
        status: 503,
        body: { error: { code: "database_unavailable" } },
      });
    cluster.start();
    await statusOf(desk, id).toBe("paid");
    await statusOf(desk, await shop.approve(desk, "after")).toBe("paid");
    expect(shop.stripe.sends()).toHaveLength(2);
  });
});
