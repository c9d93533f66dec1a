import { expect, test } from "vitest";
import { testDesk } from "@/lib/testing/test-desk";
import { readJson } from "@/lib/web/bodies";
import { updateSettings } from "./update";

const DEEP = `${'{"a":'.repeat(100_000)}1${"}".repeat(100_000)}`;

test("a body or a settings patch that nests without end, or holds a NUL, is refused", async () => {
  const request = new Request("http://127.0.0.1/", { method: "POST", body: DEEP });
  expect(await readJson(request)).toMatchObject({ kind: "invalid" });
  const desk = await testDesk();
  for (const patch of [
    JSON.parse(DEEP),
    { model: { extra_parameters: { stop: ["end\0"] } } },
    { model: { extra_parameters: { "\ud800": 1 } } },
  ])
    expect(await updateSettings(desk, desk.admin, patch)).toMatchObject({ kind: "invalid" });
});
