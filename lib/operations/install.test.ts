import { expect, test } from "vitest";
import { openThrowaway } from "@/lib/db/throwaway";
import { readConfig } from "@/lib/desk/config";
import { testDesk } from "@/lib/testing/test-desk";
import { install } from "./install";
import { openDesk } from "./open-desk";

test("the demo refuses a public host and a Stripe key, and never becomes a real desk", async () => {
  const desk = await testDesk({ env: { ADMIN_EMAIL: undefined } });
  const again = (env) => install(desk.db, readConfig(env), desk.clock.now());
  expect(desk.demo).toBe(true);
  await expect(again({ HOST: "0.0.0.0" })).rejects.toThrow("loopback only");
  await expect(again({ STRIPE_SECRET_KEY: "sk_test_sample" })).rejects.toThrow(
    "takes no Stripe key",
  );
  await expect(again({ ADMIN_EMAIL: "admin@example.com" })).rejects.toThrow(
    "never becomes a real desk",
  );
});

test("a refused first start leaves the database free to become a real desk", async () => {
  const connection = await openThrowaway();
  await expect(openDesk(readConfig({ HOST: "0.0.0.0" }), { connection })).rejects.toThrow(
    "loopback only",
  );
  expect(await connection.sql(`SELECT * FROM "Installation"`)).toEqual([]);
});

test("a real desk stays real, has no default password, and takes no new admin from a later start", async () => {
  const desk = await testDesk();
  expect(await install(desk.db, readConfig({}), desk.clock.now())).toMatchObject({
    demo: false,
    secret: desk.secret,
  });
  await install(
    desk.db,
    readConfig({ ADMIN_EMAIL: "other@example.com", ADMIN_PASSWORD: "a sample password" }),
    desk.clock.now(),
  );
  expect(await desk.db.staff.findMany({ where: { role: "admin" } })).toMatchObject([
    { email: "admin@example.com", passwordHash: null },
  ]);
});
