import { headers } from "next/headers";
import type { AuthOptions } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import {
  endSession,
  liveClaims,
  SESSION_SECONDS,
  type SessionClaims,
  type SessionKind,
  sessionCookie,
} from "@/lib/access/sessions";
import { signInByLink, signInByPassword, signInToDemo } from "@/lib/access/sign-in";
import type { Desk } from "@/lib/desk/desk";
import type { Result } from "@/lib/domain/result";
import { clientAddress, heldCookie } from "./callers";
import { onDesk } from "./faults";
import { forVisitor } from "./language";
import { oidcProvider } from "./oidc-provider";

type Provider = AuthOptions["providers"][number];

function provider(
  id: string,
  prove: (field: (name: string) => string) => Promise<Result<SessionClaims>>,
): Provider {
  return Credentials({
    id,
    credentials: {},
    async authorize(credentials) {
      const claims = await onDesk(() =>
        prove((name) => String((credentials as Record<string, unknown>)[name] ?? "")),
      );
      // next-auth hands a thrown message to the form.
      if (!claims.ok) throw new Error(claims.message);
      return claims.value;
    },
  });
}

/**
 * A provider whose id starts with `customer-` signs in a customer. `kind` picks the cookie that
 * this request writes.
 */
export function authOptions(desk: Desk, kind: SessionKind): AuthOptions {
  const { name, secure } = sessionCookie(desk, kind);
  return {
    secret: desk.secret,
    session: { strategy: "jwt", maxAge: SESSION_SECONDS[kind] },
    cookies: {
      sessionToken: { name, options: { httpOnly: true, sameSite: "lax", path: "/", secure } },
    },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    providers: [
      provider("password", async (field) =>
        signInByPassword(desk, {
          email: field("email"),
          password: field("password"),
          client: await clientAddress(),
        }),
      ),
      provider("customer-link", async (field) =>
        forVisitor(
          await headers(),
          async () => null,
          () => signInByLink(desk, field("token")),
        ),
      ),
      ...(desk.config.OIDC_ISSUER ? [oidcProvider(desk, desk.config.OIDC_ISSUER)] : []),
      ...(desk.demo
        ? [
            provider("demo", (field) => signInToDemo(desk, "staff", field("email"))),
            provider("customer-demo", (field) => signInToDemo(desk, "customer", field("email"))),
          ]
        : []),
    ],
    callbacks: {
      signIn: ({ user }) =>
        "refused" in user ? `${desk.config.PUBLIC_URL}/sign-in?error=${user.refused}` : true,
      async jwt({ token, user }) {
        if (user) {
          // Nobody could sign out of the session that this one replaces.
          await endSession(desk, await heldCookie(desk, kind));
          return { ...user };
        }
        const renewed = await liveClaims(desk, token);
        // next-auth drops the cookie when this throws.
        if (!renewed) throw new Error("That session was signed out.");
        return renewed;
      },
    },
    // next-auth's own logger prints whole profiles and tokens.
    logger: {
      error: (code, detail) =>
        desk.log.warn(
          { code, fault: "error" in detail ? detail.error : detail },
          "a sign-in failed",
        ),
      warn: (code) => desk.log.warn({ code }, "sign-in warning"),
      debug: () => {},
    },
  };
}
