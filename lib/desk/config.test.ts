import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { SetupError } from "@/lib/domain/setup-error";
import { readConfig } from "./config";

test.each([
  [{ PORT: "eighty" }, "PORT must be a number from 1 to 65535."],
  [{ PORT: "70000" }, "PORT must be a number"],
  [{ PUBLIC_URL: "refunds.example.com" }, "PUBLIC_URL must be an address such as"],
  [{ PUBLIC_URL: "https://example.com/refunds" }, "PUBLIC_URL must have no path"],
  [
    { DATABASE_URL: "mysql://user:secret@127.0.0.1/desk" },
    "DATABASE_URL must be an address such as",
  ],
  [{ ADMIN_EMAIL: "admin" }, "ADMIN_EMAIL must be an email address."],
  [{ ADMIN_PASSWORD: "a secret password" }, "ADMIN_PASSWORD is set, so set ADMIN_EMAIL too."],
  [
    { ADMIN_EMAIL: "admin@example.com", ADMIN_PASSWORD: "secret" },
    "ADMIN_PASSWORD must be at least 8 characters.",
  ],
  [{ OPENAI_BASE_URL: "http://127.0.0.1:8080/v1" }, "set OPENAI_MODEL too"],
  [{ OIDC_ISSUER: "https://accounts.example.com" }, "set OIDC_CLIENT_ID too"],
  [{ STRIPE_SECRET_KEY: "sk_live_secret" }, "set DATABASE_URL"],
  [{ TRUST_PROXY: "perhaps" }, "TRUST_PROXY must be true or false."],
])("%o gets one sentence that says what to do, and never the value", (env, sentence) => {
  expect(() => readConfig(env)).toThrow(SetupError);
  expect(() => readConfig(env)).toThrow(sentence);
  expect(() => readConfig(env)).not.toThrow(/secret|\n/);
});

test("an empty variable counts as unset, and the public address follows the host and port", () => {
  expect(readConfig({ DATABASE_URL: " ", PORT: "" })).toMatchObject({
    HOST: "127.0.0.1",
    PUBLIC_URL: "http://127.0.0.1:3000",
  });
  expect(readConfig({ HOST: "::1", PORT: "80" }).PUBLIC_URL).toBe("http://[::1]:80");
  expect(readConfig({ PUBLIC_URL: "HTTPS://Refunds.example.com/" }).PUBLIC_URL).toBe(
    "https://refunds.example.com",
  );
});

test("a DATA_DIR that starts at ~ is in the home folder, as it would be from a shell", () => {
  const folders = ["~/desk", "~", "~desk", "a/~/b"].map(
    (DATA_DIR) => readConfig({ DATA_DIR }).DATA_DIR,
  );
  expect(folders).toEqual([join(homedir(), "desk"), homedir(), resolve("~desk"), resolve("a/~/b")]);
});
