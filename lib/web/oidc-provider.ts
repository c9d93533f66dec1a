import type { OAuthConfig } from "next-auth/providers/oauth";
import {
  type BaseClient,
  type CallbackParamsType,
  custom,
  type OpenIDCallbackChecks,
  type TokenSet,
} from "openid-client";
import { type Identity, signInByIdentity } from "@/lib/access/sign-in";
import type { Desk } from "@/lib/desk/desk";

/**
 * The library accepts one algorithm a client, and a provider only says which ones it may use. So
 * the code is exchanged once, and the token is checked in full under each of those in turn.
 */
async function redeemCode(
  client: BaseClient,
  callbackUrl: string,
  params: CallbackParamsType,
  checks: OpenIDCallbackChecks,
): Promise<TokenSet> {
  const offered = client.issuer.metadata.id_token_signing_alg_values_supported;
  const algorithms = new Set(["RS256", ...(Array.isArray(offered) ? offered : [])]);
  algorithms.delete("none");
  let exchange: Promise<TokenSet> | undefined;
  let mismatch: unknown;
  for (const id_token_signed_response_alg of algorithms) {
    const checker = new client.issuer.Client({ ...client.metadata, id_token_signed_response_alg });
    checker[custom.clock_tolerance] = client[custom.clock_tolerance];
    checker.grant = (body, extras) => (exchange ??= client.grant(body, extras));
    try {
      return await checker.callback(callbackUrl, params, checks);
    } catch (fault) {
      if (!(fault as Error).message.startsWith("unexpected JWT alg")) throw fault;
      mismatch = fault;
    }
  }
  throw mismatch;
}

/** Single sign-on for staff. A profile with `refused` must get no session. */
export function oidcProvider(desk: Desk, issuer: string): OAuthConfig<Identity & { sub: string }> {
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
    token: {
      request: async ({ client, provider, params, checks }) => ({
        tokens: await redeemCode(client, provider.callbackUrl, params, checks),
      }),
    },
    userinfo: {
      // A provider may put the address in the ID token, or only give it when asked.
      async request({ client, tokens }) {
        const tokenSet = tokens as Exclude<Parameters<typeof client.userinfo>[0], string>;
        const claims = tokenSet.claims();
        const saysAll = claims.email && (claims.email_verified ?? claims.xms_edov) !== undefined;
        if (saysAll || !client.issuer.metadata.userinfo_endpoint) return claims;
        const asked = await client.userinfo(tokenSet);
        return asked.email ? { ...claims, ...asked } : claims;
      },
    },
    async profile(identity) {
      const claims = await signInByIdentity(desk, identity);
      return claims.ok ? claims.value : { id: identity.sub, refused: claims.code };
    },
  };
}
