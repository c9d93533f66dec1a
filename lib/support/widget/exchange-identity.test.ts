import { SignJWT, UnsecuredJWT } from "jose";
import { expect, test } from "vitest";
import { customerOfSession } from "@/lib/access/sessions";
import { replaceSigningSecret, signingSecret } from "@/lib/desk/signing-secrets";
import { must } from "@/lib/domain/result";
import { askForPerson } from "@/lib/support/conversations/ask-for-person";
import { addOrder, CUSTOMER_EMAIL } from "@/lib/testing/samples";
import { testDesk } from "@/lib/testing/test-desk";
import { awaitsAnswers, exchangeIdentity } from "./exchange-identity";

const origin = "https://shop.example.com";

async function shop() {
  const desk = await testDesk({ settings: { widget: { origins: [origin] } } });
  const secret = await signingSecret(desk, "widget");
  const now = Math.floor(desk.clock.now().getTime() / 1000);
  const sign = (claims: object = {}, key = secret) =>
    new SignJWT({ email: CUSTOMER_EMAIL, exp: now + 300, ...claims })
      .setProtectedHeader({ alg: "HS256" })
      .sign(new TextEncoder().encode(key));
  return { desk, now, sign };
}

test("a signed identity becomes a pass for that customer, in any letter case, until the secret is replaced", async () => {
  const { desk, sign } = await shop();
  const { customerId } = await addOrder(desk);
  const token = await sign({ email: CUSTOMER_EMAIL.toUpperCase() });
  const { pass } = must(await exchangeIdentity(desk, { token, origin }));
  expect(await customerOfSession(desk, pass)).toMatchObject({ id: customerId });

  const replaced = must(await replaceSigningSecret(desk, desk.admin, "widget"));
  expect(await exchangeIdentity(desk, { token, origin })).toMatchObject({ code: "bad_identity" });
  expect(
    must(await exchangeIdentity(desk, { token: await sign({}, replaced), origin })).customerId,
  ).toBe(customerId);
});

test("an identity that is wrong in any way is refused with its cause, and makes no customer", async () => {
  const { desk, now, sign } = await shop();
  const wrong: [string, string][] = [
    [await sign({ exp: undefined }), "exp: is required"],
    [await sign({ exp: now - 60 }), "it has expired"],
    [await sign({ exp: now + 3600 }), "at most 15 minutes"],
    [await sign({ nbf: now + 120 }), "its times are not valid"],
    [await sign({ email: "nobody" }), "must be an email address"],
    [await sign({}, "another secret"), "this desk's secret"],
    [new UnsecuredJWT({ email: CUSTOMER_EMAIL, exp: now + 300 }).encode(), "this desk's secret"],
    ["<html>Sign in</html>", "this desk's secret"],
  ];
  for (const [token, cause] of wrong) {
    expect(await exchangeIdentity(desk, { token, origin })).toMatchObject({
      ok: false,
      message: expect.stringContaining(cause),
    });
  }
  expect(
    await exchangeIdentity(desk, { token: await sign(), origin: "https://other.example.com" }),
  ).toMatchObject({
    code: "unlisted_origin",
  });
  expect(await desk.db.customer.count()).toBe(0);
});

test("a closed chat looks for answers only for a customer who has written, and stores no visitor", async () => {
  const { desk, sign } = await shop();
  const identity = { token: await sign(), origin };
  expect(must(await awaitsAnswers(desk, identity))).toBe(false);
  expect(await desk.db.customer.count()).toBe(0);
  const { customerId } = await addOrder(desk);
  expect(must(await awaitsAnswers(desk, identity))).toBe(false);
  must(await askForPerson(desk, customerId, { request_id: "1" }));
  expect(must(await awaitsAnswers(desk, identity))).toBe(true);
  const unsigned = { token: await sign({}, "another secret"), origin };
  expect(await awaitsAnswers(desk, unsigned)).toMatchObject({ code: "bad_identity" });
});
