import { readdirSync } from "node:fs";
import { Validator } from "@seriousme/openapi-schema-validator";
import { expect, test } from "vitest";
import { packagePath } from "@/lib/db/package-path";
import { hasRole, ROLES } from "@/lib/domain/actor";
import { callRoute } from "@/lib/testing/call-route";
import { addOrder, addRefund } from "@/lib/testing/samples";
import { testDesk } from "@/lib/testing/test-desk";
import type { Route } from "@/lib/web/routes";
import { ANSWERS } from "./answers";
import { openApiDocument } from "./document";
import { OPERATIONS } from "./operations";

/** Every handler under app/api/v1, keyed as `OPERATIONS` is. */
async function servedRoutes() {
  const folder = packagePath("app/api/v1");
  const routes: Record<string, Route> = {};
  for (const file of readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    /[\\/]route\.ts$/.test(name),
  )) {
    const path = file
      .slice(0, -"/route.ts".length)
      .replaceAll("\\", "/")
      .replaceAll("[id]", "{id}");
    for (const [method, route] of Object.entries<Route>(await import(`${folder}/${file}`)))
      routes[`${method.toLowerCase()} /${path}`] = route;
  }
  return routes;
}

test("the document is valid OpenAPI 3.1, and its references resolve", async () => {
  const validator = new Validator();
  expect(
    await validator.validate(
      JSON.parse(JSON.stringify(openApiDocument("https://refunds.example.com"))),
    ),
  ).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
  expect(JSON.stringify(validator.resolveRefs())).not.toContain("$ref");
});

test("the document lists every route that is served, and no other", async () => {
  expect(Object.keys(OPERATIONS).sort()).toEqual(Object.keys(await servedRoutes()).sort());
});

test("each route turns away exactly the roles that the document says", async () => {
  const desk = await testDesk();
  for (const [key, route] of Object.entries(await servedRoutes())) {
    for (const role of ROLES.filter((name) => name !== "admin")) {
      const { status } = await callRoute(desk, route, {
        as: desk[role],
        id: "none",
        body: key.startsWith("get") ? undefined : {},
      });
      expect(status === 403, `${key} as ${role}`).toBe(
        !hasRole({ role }, OPERATIONS[key]?.role ?? "support"),
      );
    }
  }
});

test("real answers fit their schemas", async () => {
  const desk = await testDesk();
  const routes = await servedRoutes();
  const refund = await addRefund(desk, await addOrder(desk));
  const read = async (key: string, id?: string) =>
    (await callRoute(desk, routes[key] as Route, { as: desk.admin, id })).body;
  expect(
    ANSWERS.Order.safeParse(await read("get /orders/{id}", refund.orderId)).error,
  ).toBeUndefined();
  expect(
    ANSWERS.Refund.safeParse(await read("get /refunds/{id}", refund.id)).error,
  ).toBeUndefined();
  expect(ANSWERS.Settings.safeParse(await read("get /settings")).error).toBeUndefined();
  expect(ANSWERS.Error.safeParse(await read("get /runs/{id}", "none")).error).toBeUndefined();
});
