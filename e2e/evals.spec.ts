import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { ADMIN } from "@/lib/testing/desk-process";
import { startModelServer, type Turn } from "@/lib/testing/model-server";
import { sampleOrder } from "@/lib/testing/samples";
import { expect, expectAccessible, signInAsAdmin, test } from "./fixtures";

/** The real command, against a model that always takes `turn`. Resolves to its exit code. */
async function runEval(turn: Turn, args: string[]): Promise<number> {
  const model = await startModelServer([turn]);
  const command = [
    "lib/cli/launch.mjs",
    "eval",
    "--input-price",
    "1",
    "--output-price",
    "4",
    ...args,
  ];
  const env = { ...process.env, ...model.env, DESK_API_TOKEN: ADMIN.ADMIN_API_TOKEN };
  return new Promise<number>((resolve) =>
    execFile(process.execPath, command, { env }, (error) => resolve(Number(error?.code ?? 0))),
  ).finally(model.close);
}

test("a run is reviewed and saved as a scenario, run twice by the command, and the two results compared", async ({
  page,
  desk,
}, info) => {
  test.slow();
  const customer = { email: "eval-buyer@example.com", name: "Testfirst Testlast" };
  await desk.api("PUT", "/api/v1/orders/EV-880011", sampleOrder({ id: "EV-880011", customer }));
  const text = "Testfirst here. The kettle in EV-880011 is broken.";
  const { body } = await desk.api("POST", "/api/v1/messages", {
    customer_email: customer.email,
    text,
    request_id: "eval-1",
  });
  await signInAsAdmin(page, desk);
  await page.goto(`${desk.url}/runs/${body.run_id}`);
  await page.getByRole("button", { name: "Save as scenario" }).click();
  const field = page.getByRole("textbox", { name: "Scenario" });
  await expect(field).toHaveValue(/Customer here\. The kettle in 7001 is broken/);
  await expectAccessible(page);
  const draft = JSON.parse(await field.inputValue());
  const saveExpecting = async (order_id: string) => {
    await field.fill(
      JSON.stringify({ ...draft, expect: { refunds: [{ order_id, amount: "50.00" }] } }),
    );
    await page.getByRole("button", { name: "Save scenario" }).click();
  };
  await page.getByLabel("Name").fill("A broken kettle");
  await saveExpecting("7");
  await expect(page.getByText("must be one of the customer's orders")).toBeVisible();
  await saveExpecting("7001");
  await page.getByRole("button", { name: "Open Evals" }).click();

  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download all" }).click();
  const [scenarios, result] = [info.outputPath("scenarios.json"), info.outputPath("result.json")];
  await (await download).saveAs(scenarios);
  expect(readFileSync(scenarios, "utf8")).not.toMatch(/Testfirst|eval-buyer|880011/);
  expect(
    await runEval({ calls: [["issue_refund", { order_id: "7001", reason: "damaged" }]] }, [
      scenarios,
      "--upload",
      desk.url,
    ]),
  ).toBe(0);
  expect(
    await runEval({ text: "Sorry to hear that." }, [scenarios, "--mode", "agent", "--out", result]),
  ).toBe(1);
  expect(await runEval({}, [scenarios, "--k", "0"])).toBe(2);
  expect(await runEval({}, ["--no-such-option"])).toBe(2);
  expect(await runEval({ raw: { status: 401, body: "No." } }, [scenarios])).toBe(3);
  expect((await desk.api("GET", "/api/v1/refunds?order_id=7001")).body.data).toEqual([]);

  await page
    .getByLabel("Upload a result")
    .setInputFiles({ name: "other.json", mimeType: "application/json", buffer: Buffer.from("{}") });
  await expect(page.getByText("That is not a result")).toBeVisible();
  await page.getByLabel("Upload a result").setInputFiles(result);
  await page.getByRole("link", { name: "All evals" }).click();
  await expect(page.getByRole("link", { name: "scripted, agent" })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Compare" }).click();
  await expect(page.getByRole("row", { name: /A broken kettle/ })).toContainText(
    /Worse.*1 of 1 passed.*Missed: A refund of 50\.00/,
  );
  await expectAccessible(page);

  await page.getByRole("link", { name: "All evals" }).click();
  await page.getByRole("button", { name: "Delete A broken kettle" }).click();
  await page.getByRole("button", { name: "Delete scenario" }).click();
  await expect(page.getByText("No scenario is saved")).toBeVisible();
});

test("support can neither download scenarios nor store a result", async ({ desk }) => {
  const { body } = await desk.api("POST", "/api/v1/staff", {
    email: "eval-support@example.com",
    name: "Sample support",
    role: "support",
  });
  const token = String(body.api_token);
  expect((await desk.api("GET", "/api/console/evals/scenarios", undefined, token)).status).toBe(
    403,
  );
  expect((await desk.api("POST", "/api/console/evals/results", {}, token)).status).toBe(403);
});
