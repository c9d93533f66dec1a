import { execFileSync, spawnSync } from "node:child_process";
import { ADMIN, startDeskProcess } from "@/lib/testing/desk-process";
import { freePort } from "@/lib/testing/loopback";
import { startModelServer } from "@/lib/testing/model-server";
import { hasNginx, startNginx } from "@/lib/testing/nginx";
import { sampleOrder } from "@/lib/testing/samples";
import { clickUntil, expect, test } from "./fixtures";

test("behind a bare nginx proxy_pass, PUBLIC_URL is enough", async ({ page }) => {
  test.skip(!hasNginx, "nginx is not installed");
  const port = await freePort();
  const PUBLIC_URL = `http://127.0.0.1:${port}`;
  const desk = await startDeskProcess({ ...ADMIN, PUBLIC_URL });
  const stopNginx = await startNginx(port, desk.url);
  try {
    await page.goto(`${PUBLIC_URL}/settings/tokens`);
    await page.getByLabel("Email").fill(ADMIN.ADMIN_EMAIL);
    await page.getByLabel("Password").fill(ADMIN.ADMIN_PASSWORD);
    await page.getByRole("button", { name: "Sign in" }).click();
    await clickUntil(page.getByRole("button", { name: "New token" }), page.getByLabel("Name"));
    await page.getByLabel("Name").fill("Sample feed");
    const sent = page.waitForRequest((request) => "next-action" in request.headers());
    await page.getByRole("button", { name: "Create the token" }).click();
    await expect(page.getByRole("textbox", { name: "Token" })).toBeVisible();
    expect(new URL(page.url()).origin).toBe(PUBLIC_URL);

    const action = await sent;
    const headers = { ...action.headers(), origin: "https://other.example" };
    const forged = await page.request.post(action.url(), { headers, data: action.postData() });
    expect(forged.ok()).toBe(false);
  } finally {
    await stopNginx();
    await desk.stop();
  }
});

test("a full queue refuses a new message, and answers a repeat", async () => {
  let answer = (): void => {};
  const answered = new Promise<void>((resolve) => {
    answer = resolve;
  });
  const model = await startModelServer(() => answered.then(() => ({ text: "Hello." })));
  const bounds = { RUNS_AT_ONCE: "1", RUNS_WAITING: "0" };
  const desk = await startDeskProcess({ ...ADMIN, ...model.env, ...bounds });
  const send = (request_id: string, text = "Hi") =>
    desk.api("POST", "/api/v1/messages", { customer_email: "a@example.com", text, request_id });
  try {
    const prices = { input_per_million: "1", output_per_million: "1" };
    await desk.api("PATCH", "/api/v1/settings", { model: prices });
    const first = send("first");
    await expect.poll(() => model.requests.length).toBe(1);
    const repeat = send("first");
    expect(await send("second")).toMatchObject({ status: 429 });
    expect(await send("first", "Other words")).toMatchObject({ status: 409 });
    answer();
    expect(await repeat).toEqual({ ...(await first), status: 200 });
  } finally {
    answer();
    await desk.stop();
    await model.close();
  }
});

test("a desk that cannot write says that the disk is full, exits, and keeps its data", async () => {
  test.skip(spawnSync("prlimit", ["--version"]).status !== 0, "prlimit is not installed");
  const env = { ...ADMIN, DATA_DIR: test.info().outputPath("data") };
  const put = (id: string) => desk.api("PUT", `/api/v1/orders/${id}`, sampleOrder({ id }));
  let desk = await startDeskProcess(env);
  try {
    expect((await put("1")).status).toBe(201);
    execFileSync("prlimit", [`--pid=${desk.pid}`, "--fsize=1000"]);
    await expect(put("2")).rejects.toThrow();
    await expect.poll(desk.output).toMatch(/disk.* is full.*File too large/);
    await desk.stop();
    desk = await startDeskProcess(env);
    expect((await desk.api("GET", "/api/v1/orders/1")).status).toBe(200);
    expect((await put("2")).status).toBe(201);
  } finally {
    await desk.stop();
  }
});
