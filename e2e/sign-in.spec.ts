import { generateKeyPairSync, randomUUID } from "node:crypto";
import type { Page } from "@playwright/test";
import Provider from "oidc-provider";
import { ADMIN, startDeskProcess } from "@/lib/testing/desk-process";
import { freePort, listenOnLoopback } from "@/lib/testing/loopback";
import { expect, expectAccessible, signInAsAdmin, test } from "./fixtures";

async function typePassword(page: Page, password: string) {
  await page.getByLabel("Email").fill(ADMIN.ADMIN_EMAIL);
  await page.getByLabel("Password").fill(password);
  await page.getByRole("button", { name: "Sign in" }).click();
}

test("a password leads back to the page that was asked for, and nothing breaks the content policy", async ({
  page,
  desk,
}) => {
  const blocked: string[] = [];
  page.on(
    "console",
    (message) => message.text().includes("Content Security Policy") && blocked.push(message.text()),
  );
  await page.goto(`${desk.url}/settings/tokens`);
  await typePassword(page, "not the password");
  await expect(page.getByText("That email and password do not match.")).toBeVisible();
  await expectAccessible(page);
  await typePassword(page, ADMIN.ADMIN_PASSWORD);
  await expect(page.getByRole("heading", { name: "API tokens" })).toBeVisible();
  expect(blocked).toEqual([]);
});

test("sign-in never leads to another site, and offers customers their own form", async ({
  page,
  desk,
}) => {
  await page.goto(`${desk.url}/chat`);
  await expect(page.getByRole("button", { name: "Email me a link" })).toBeVisible();
  await page.getByRole("link", { name: "Staff sign-in" }).click();
  await page.getByRole("link", { name: "Forgot your password?" }).click();
  await expect(page.getByText("This desk sends no mail.")).toBeVisible();
  await expectAccessible(page);
  await page.goto(`${desk.url}/sign-in?next=//127.0.0.1:1/`);
  await typePassword(page, ADMIN.ADMIN_PASSWORD);
  await expect(page.getByRole("button", { name: "Sign out" })).toBeVisible();
  expect(new URL(page.url()).origin).toBe(desk.url);
});

test("an invited person chooses a password, and is out once disabled", async ({
  page,
  browser,
  desk,
}) => {
  const name = `Sample ${randomUUID().slice(0, 8)}`;
  await signInAsAdmin(page, desk);
  await page.goto(`${desk.url}/settings/staff`);
  await page.getByRole("button", { name: "Invite" }).click();
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Email").fill(`${name.slice(7)}@example.com`);
  await page.getByRole("button", { name: "Create the invitation" }).click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.keyboard.press("Escape");

  const theirs = await (await browser.newContext()).newPage();
  await theirs.goto(link);
  await expectAccessible(theirs);
  await theirs.getByLabel("New password").fill("another sample password");
  await theirs.getByRole("button", { name: "Save and sign in" }).click();
  await expect(theirs).toHaveURL(/\/inbox/);
  await theirs.goto(`${desk.url}/settings/staff`);
  await expect(theirs).toHaveURL(/\/not-allowed/);

  await theirs.goto(`${desk.url}/inbox`);
  const settings = theirs.getByRole("link", { name: "Settings", exact: true });
  await expect(settings).toHaveCount(0);
  await page.getByRole("button", { name: `Edit ${name}` }).click();
  await page.getByRole("dialog").getByLabel("Role").selectOption("manager");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(settings).toBeVisible();
  await expect(page.getByRole("dialog")).toBeHidden();

  await page.getByRole("button", { name: `Edit ${name}` }).click();
  await page.getByLabel("Disabled").check();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(
    page.getByRole("region", { name: "History" }).getByRole("row", { name: `${name} Disabled` }),
  ).toBeVisible();
  await expect(theirs.getByText("You are signed out", { exact: true })).toBeVisible();
  await expect(settings).toBeHidden();
  await expectAccessible(page);
  await theirs.goto(`${desk.url}/inbox`);
  await expect(theirs).toHaveURL(/\/sign-in/);
  await theirs.goto(link);
  await expect(theirs.getByText("That link is used or too old")).toBeVisible();
  await theirs.context().close();
});

test("a token works until it is revoked", async ({ page, desk }) => {
  await signInAsAdmin(page, desk);
  await page.goto(`${desk.url}/settings/tokens`);
  await page.getByRole("button", { name: "New token" }).click();
  await page.getByLabel("Name").fill("Sample feed");
  await page.getByRole("button", { name: "Create the token" }).click();
  const token = await page.getByRole("textbox", { name: "Token" }).inputValue();
  await page.keyboard.press("Escape");
  const status = async () => (await desk.api("GET", "/api/v1/settings", undefined, token)).status;
  expect(await status()).toBe(200);
  await page.getByRole("button", { name: "Revoke Sample feed" }).click();
  await page.getByRole("button", { name: "Revoke the token" }).click();
  await expect(page.getByText("Token “Sample feed” revoked")).toBeVisible();
  expect(await status()).toBe(401);
  await expectAccessible(page);
});

test("single sign-on admits staff with a verified address, and nobody else", async ({
  browser,
}) => {
  const PORT = String(await freePort());
  let account = {};
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const issuer = await listenOnLoopback(async (request, response) => {
    if (!request.url?.startsWith("/interaction/")) return provider.callback()(request, response);
    // The provider's own sign-in page, where the person is always `account`.
    const grant = new provider.Grant({ accountId: "sample", clientId: "desk" });
    grant.addOIDCScope("openid email");
    await provider.interactionFinished(request, response, {
      login: { accountId: "sample" },
      consent: { grantId: await grant.save() },
    });
  });
  const provider = new Provider(issuer.url, {
    clients: [
      {
        client_id: "desk",
        client_secret: "sample-secret",
        id_token_signed_response_alg: "ES256",
        redirect_uris: [`http://127.0.0.1:${PORT}/api/auth/callback/oidc`],
      },
    ],
    jwks: { keys: [privateKey.export({ format: "jwk" })] },
    claims: { email: ["email", "email_verified", "xms_edov"] },
    features: { devInteractions: { enabled: false } },
    findAccount: (_context, accountId) => ({
      accountId,
      claims: () => ({ sub: accountId, ...account }),
    }),
  });
  const desk = await startDeskProcess({
    ...ADMIN,
    PORT,
    OIDC_ISSUER: issuer.url,
    OIDC_CLIENT_ID: "desk",
    OIDC_CLIENT_SECRET: "sample-secret",
  });
  try {
    for (const [email, flags, shown, status] of [
      [ADMIN.ADMIN_EMAIL, { email_verified: false }, "has not verified your email", 401],
      ["stranger@example.com", { email_verified: true }, "not a member of staff here", 401],
      [ADMIN.ADMIN_EMAIL, { email_verified: true }, "A token acts as its owner", 200],
      [ADMIN.ADMIN_EMAIL, { xms_edov: true }, "A token acts as its owner", 200],
    ] as const) {
      account = { email, ...flags };
      const page = await browser.newPage();
      await page.goto(`${desk.url}/settings/tokens`);
      await page.getByRole("button", { name: "Continue with single sign-on" }).click();
      await expect(page.getByText(shown)).toBeVisible();
      expect((await page.request.get(`${desk.url}/api/v1/settings`)).status()).toBe(status);
      await page.close();
    }
    expect(desk.output()).not.toMatch(/@example\.com|sample-secret|code=/);
  } finally {
    await desk.stop();
    await issuer.close();
  }
});
