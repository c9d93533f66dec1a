import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkBackup } from "@/lib/operations/backup/backup-file";
import { ADMIN, type DeskProcess, startDeskProcess } from "@/lib/testing/desk-process";
import { freePort, listenOnLoopback } from "@/lib/testing/loopback";
import { expect, expectAccessible, signInAsAdmin, test } from "./fixtures";

const order = (email: string) => ({
  customer: { email, name: "Sample Customer" },
  currency: "GBP",
  status: "delivered",
  lines: [{ id: "1", name: "Kettle", quantity: 1, unit_price: "50.00" }],
  paid: "50.00",
});

let folder: string;
const started: DeskProcess[] = [];
test.beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "refund-desk-operations-"));
});
test.afterEach(async () => {
  await Promise.all(started.splice(0).map((desk) => desk.stop()));
  rmSync(folder, { recursive: true });
});

async function start(env: Record<string, string>) {
  const desk = await startDeskProcess(env);
  started.push(desk);
  return desk;
}

function command(
  env: Record<string, string>,
  ...args: string[]
): Promise<{ status: unknown; output: string }> {
  return new Promise((resolve) => {
    const options = { cwd: folder, env: { PATH: process.env.PATH, ...env } };
    execFile(
      process.execPath,
      [join(process.cwd(), "lib/cli/launch.mjs"), ...args],
      options,
      (error, stdout, stderr) => resolve({ status: error?.code ?? 0, output: stdout + stderr }),
    );
  });
}

test("a running desk is backed up and its admin let back in, and the copy starts with payouts paused", async ({
  page,
}) => {
  const live = { DATA_DIR: join(folder, "live") };
  const desk = await start({ ...ADMIN, ...live });
  await desk.api("PUT", "/api/v1/orders/1", order("customer@example.com"));
  const refusal = (sentence: RegExp) => ({ status: 1, output: expect.stringMatching(sentence) });
  expect(await command({ ...live, PORT: String(await freePort()) }, "start")).toEqual(
    refusal(/^Another Refund Desk is using .*\n$/),
  );
  expect(await command({ PORT: new URL(desk.url).port }, "start")).toEqual(
    refusal(/^Port \d+ is in use.*\n$/),
  );
  expect(await command({}, "backup")).toEqual(refusal(/^There is no desk in/));
  expect(existsSync(join(folder, "data"))).toBe(false);

  expect(await command(live, "backup", "copy.gz")).toMatchObject({ status: 0 });
  expect(statSync(join(folder, "copy.gz")).mode & 0o077).toBe(0);
  expect(await command(live, "backup", "copy.gz")).toEqual(refusal(/already exists/));
  expect(await command(live, "restore", "copy.gz", "--replace")).toEqual(
    refusal(/Another Refund Desk/),
  );

  const { output } = await command(live, "recover", ADMIN.ADMIN_EMAIL);
  await page.goto(/http\S+/.exec(output)?.[0] ?? output);
  await page.getByLabel("New password").fill("another sample password");
  await page.getByRole("button", { name: "Save and sign in" }).click();
  await expect(page.getByRole("button", { name: "Sign out" })).toBeVisible();

  const copy = { DATA_DIR: join(folder, "copy") };
  expect(await command(copy, "restore", "copy.gz")).toMatchObject({ status: 0 });
  const restored = await start(copy);
  expect(await restored.api("GET", "/api/v1/orders/1")).toEqual(
    await desk.api("GET", "/api/v1/orders/1"),
  );
  expect((await restored.api("GET", "/api/v1/settings")).body).toMatchObject({
    payouts: { paused: true },
  });
});

test("a signal lets a run finish, ends a page's stream and frees the folder", async ({ page }) => {
  let answer: (() => void) | undefined;
  const model = await listenOnLoopback((_request, response) => {
    const choices = [
      { finish_reason: "stop", message: { role: "assistant", content: "Which order is it?" } },
    ];
    const body = JSON.stringify({ choices, usage: { prompt_tokens: 10, completion_tokens: 5 } });
    answer = () => response.setHeader("content-type", "application/json").end(body);
  });
  const desk = await start({
    ...ADMIN,
    DATA_DIR: folder,
    OPENAI_BASE_URL: model.url,
    OPENAI_MODEL: "sample",
  });
  await desk.api("PATCH", "/api/v1/settings", {
    model: { input_per_million: "0", output_per_million: "0" },
  });
  await desk.api("PUT", "/api/v1/orders/1", order("customer@example.com"));
  await signInAsAdmin(page, desk);
  const streaming = page.waitForResponse(/\/events/);
  await page.goto(`${desk.url}/inbox`);
  await streaming;
  const reply = desk.api("POST", "/api/v1/messages", {
    customer_email: "customer@example.com",
    text: "marmalade",
    request_id: "1",
  });
  await expect.poll(() => answer).toBeDefined();

  const stopped = desk.stop();
  await expect.poll(desk.output).toContain('"stopping"');
  answer?.();
  expect((await reply).body).toMatchObject({
    stop_reason: "completed",
    own_words: "Which order is it?",
  });
  await stopped;
  await model.close();
  expect(desk.output()).toContain('"stopped"');
  expect(desk.output()).not.toMatch(/unfinished|marmalade|@example\.com|sample-admin-token/);
  expect(existsSync(join(folder, "lock"))).toBe(false);
});

test("the doctor calls only what is set, names what fails, and creates nothing", async () => {
  const { status, output } = await command(
    { SMTP_URL: `smtp://user:secret@127.0.0.1:${await freePort()}` },
    "doctor",
  );
  expect(output).toMatch(
    /ok +Database +No desk.*\noff +Model.*\nFAIL +Mail.*check SMTP_URL.\noff +Stripe/,
  );
  expect([status, output.includes("secret"), existsSync(join(folder, "data"))]).toEqual([
    1,
    false,
    false,
  ]);
});

test("an admin erases a customer and downloads a backup, and a manager can do neither", async ({
  page,
  desk,
}) => {
  const email = "to-erase@example.com";
  await desk.api("PUT", "/api/v1/orders/to-erase", order(email));
  const manager = await desk.api<{ api_token: string }>("POST", "/api/v1/staff", {
    email: "privacy@example.com",
    name: "Sample",
    role: "manager",
  });
  for (const path of ["backup", "erasures"])
    expect(
      (await desk.api("POST", `/api/v1/${path}`, { email }, manager.body.api_token)).status,
    ).toBe(403);

  await signInAsAdmin(page, desk);
  await page.goto(`${desk.url}/settings/privacy`);
  await page.getByLabel("Customer's email").fill(email);
  await page.getByRole("button", { name: "Review" }).click();
  await expect(page.getByText("1 order and 0 refunds stay in the books")).toBeVisible();
  await page.getByRole("button", { name: "Erase the customer" }).click();
  await expect(page.getByText(`Erased ${email}.`)).toBeVisible();
  expect((await desk.api("GET", "/api/v1/orders/to-erase")).body).toMatchObject({
    paid: "50.00",
    customer: { email: expect.stringMatching(/@erased\.invalid$/) },
  });
  await expectAccessible(page);

  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download a backup" }).click();
  expect((await checkBackup(await (await download).path())).rows).toBeGreaterThan(0);
});
