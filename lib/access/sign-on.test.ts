import { expect, test } from "vitest";
import { testDesk } from "@/lib/testing/test-desk";
import { signInByIdentity } from "./sign-in";

test.each([
  [{}, false, false],
  [{}, true, true],
  [{ xms_edov: true }, false, true],
  [{ xms_edov: "1" }, false, true],
  [{ xms_edov: false }, true, false],
  [{ email_verified: false, xms_edov: true }, true, false],
])("claims of %o, with the issuer trusted: %s, admit: %s", async (flags, trusted, admitted) => {
  const desk = await testDesk({ env: { OIDC_TRUST_EMAIL: String(trusted) } });
  const signedIn = await signInByIdentity(desk, { email: "admin@example.com", ...flags });
  expect(signedIn.ok).toBe(admitted);
});
