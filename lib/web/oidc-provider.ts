import type { OAuthConfig } from "next-auth/providers/oauth";
import { signInByIdentity } from "@/lib/access/sign-in";
import type { Desk } from "@/lib/desk/desk";

interface Identity {
  sub: string;
  email?: unknown;
  email_verified?: unknown;
}

/** Single sign-on for staff. A profile with `refused` must get no session. */
export function oidcProvider(desk: Desk, issuer: string): OAuthConfig<Identity> {
  return {
    id: "oidc",
    name: "Single sign-on",
    type: "oauth",
    wellKnown: `${issuer.replace(/\/+$/, "")}/.well-known/openid-configuration`,
    clientId: desk.config.OIDC_CLIENT_ID,
    clientSecret: desk.config.OIDC_CLIENT_SECRET,
    authorization: { params: { scope: "openid email" } },
    idToken: true,
    checks: ["pkce", "state", "nonce"],
    httpOptions: { timeout: 10_000 },
    userinfo: {
      // A provider may put the address in the ID token, or only give it when asked.
      async request({ client, tokens }) {
        const tokenSet = tokens as Exclude<Parameters<typeof client.userinfo>[0], string>;
        return tokenSet.claims().email_verified === undefined
          ? client.userinfo(tokenSet)
          : tokenSet.claims();
      },
    },
    async profile(identity) {
      const claims = await signInByIdentity(desk, identity);
      return claims.ok ? claims.value : { id: identity.sub, refused: claims.code };
    },
  };
}
