import { homedir } from "node:os";
import { resolve } from "node:path";
import type { z } from "zod";
import { type Config, variables } from "@/lib/domain/config";
import { SetupError } from "@/lib/domain/setup-error";

type Given = z.infer<typeof variables>;

const NEEDS: [keyof Given, keyof Given][] = [
  ["ADMIN_PASSWORD", "ADMIN_EMAIL"],
  ["ADMIN_API_TOKEN", "ADMIN_EMAIL"],
  ["DATABASE_DIRECT_URL", "DATABASE_URL"],
  ["OPENAI_BASE_URL", "OPENAI_MODEL"],
  ["OIDC_ISSUER", "OIDC_CLIENT_ID"],
  ["OIDC_ISSUER", "OIDC_CLIENT_SECRET"],
  ["OIDC_CLIENT_ID", "OIDC_ISSUER"],
  ["SHOPIFY_CLIENT_ID", "SHOPIFY_SHOP"],
  ["SHOPIFY_CLIENT_ID", "SHOPIFY_CLIENT_SECRET"],
  ["SHOPIFY_CLIENT_SECRET", "SHOPIFY_SHOP"],
  ["SHOPIFY_ACCESS_TOKEN", "SHOPIFY_SHOP"],
];

function checkTogether(given: Given): void {
  for (const [name, needed] of NEEDS) {
    if (given[name] && !given[needed])
      throw new SetupError(`${name} is set, so set ${needed} too.`);
  }
  if (given.OPENAI_MODEL && !given.OPENAI_BASE_URL && !given.OPENAI_API_KEY) {
    throw new SetupError(
      "OPENAI_MODEL is set, so set OPENAI_API_KEY too, or OPENAI_BASE_URL for a server of your own.",
    );
  }
  if (given.SHOPIFY_SHOP && !given.SHOPIFY_CLIENT_ID && !given.SHOPIFY_ACCESS_TOKEN) {
    throw new SetupError(
      "SHOPIFY_SHOP is set, so set SHOPIFY_CLIENT_ID and SHOPIFY_CLIENT_SECRET too, or SHOPIFY_ACCESS_TOKEN for an older app.",
    );
  }
  if (given.SHOPIFY_SHOP && !given.SHOPIFY_API_BASE && !given.DATABASE_URL) {
    throw new SetupError(
      "A Shopify connection moves real money, so it needs a PostgreSQL server, as the embedded database can lose its last writes in a power cut: set DATABASE_URL.",
    );
  }
  if (given.STRIPE_SECRET_KEY?.includes("_live_") && !given.DATABASE_URL) {
    throw new SetupError(
      "A live Stripe key needs a PostgreSQL server, as the embedded database can lose its last writes in a power cut: set DATABASE_URL.",
    );
  }
}

export function readConfig(env: Record<string, string | undefined>): Config {
  const parsed = variables.safeParse(
    Object.fromEntries(Object.entries(env).filter(([, value]) => value?.trim())),
  );
  if (!parsed.success)
    throw new SetupError(
      `${parsed.error.issues[0]?.path.join("")} ${parsed.error.issues[0]?.message}.`,
    );
  const given = parsed.data;
  checkTogether(given);
  const reachable = ["0.0.0.0", "::"].includes(given.HOST) ? "127.0.0.1" : given.HOST;
  const host = reachable.includes(":") ? `[${reachable}]` : reachable;
  return {
    ...given,
    // An env file passes through no shell, so its `~` arrives as it was typed.
    DATA_DIR: resolve(given.DATA_DIR.replace(/^~(?=$|[/\\])/, homedir)),
    PUBLIC_URL: given.PUBLIC_URL
      ? new URL(given.PUBLIC_URL).origin
      : `http://${host}:${given.PORT}`,
  };
}
