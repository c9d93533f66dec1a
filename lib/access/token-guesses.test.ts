import { expect, test } from "vitest";
import { MINUTE_MS } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { testDesk } from "@/lib/testing/test-desk";
import { createToken } from "./staff/api-tokens";
import { checkToken, WRONG_TOKENS } from "./token-guesses";

const chosen = "sample-admin-token";
const many = (check) => Promise.all(Array.from({ length: WRONG_TOKENS.most + 5 }, check));

test("wrong tokens are stopped, and valid ones from the same address never are", async () => {
  const desk = await testDesk({ env: { ADMIN_API_TOKEN: chosen } });
  expect(
    (await many(() => checkToken(desk, chosen, "one"))).every(
      ({ value }) => value?.role === "admin",
    ),
  ).toBe(true);
  expect(
    (await many(() => checkToken(desk, "wrong", "one"))).filter(
      ({ kind }) => kind === "rate_limited",
    ),
  ).toHaveLength(5);
  const generated = must(await createToken(desk, desk.manager, { name: "New" }));
  expect(must(await checkToken(desk, generated, "one"))).toEqual(desk.manager);
  expect(must(await checkToken(desk, chosen, "one"))).toEqual(desk.admin);
});

test("past the limit, a right guess at a chosen token looks like a wrong one", async () => {
  const desk = await testDesk({ env: { ADMIN_API_TOKEN: chosen } });
  await many(() => checkToken(desk, "wrong", "one"));
  expect(await checkToken(desk, chosen, "one")).toEqual(await checkToken(desk, "wrong", "one"));
  expect(must(await checkToken(desk, chosen, "another"))).toEqual(desk.admin);
  desk.clock.advance(MINUTE_MS);
  expect(must(await checkToken(desk, chosen, "one"))).toEqual(desk.admin);
});
