import { expect, test } from "vitest";
import { schemaDrift } from "./schema-drift";

test("the migrations make exactly the schema", async () => {
  expect(await schemaDrift()).toBe("");
});
