import { SignJWT } from "jose";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import { signingSecret } from "@/lib/desk/signing-secrets";
import { later, MINUTE_MS } from "@/lib/domain/clock";
import { ok, type Result } from "@/lib/domain/result";
import { accessOf } from "@/lib/imports/shop/inspect-shop";
import { NO_SHOP } from "@/lib/imports/shop/shop-events";

const IDENTITY_MS = 5 * MINUTE_MS;

/** The sites that may show the chat: those listed, and a connected shop's own. */
export async function chatOrigins({ db, shop }: Desk): Promise<string[]> {
  const { widget } = await currentSettings(db);
  const sync = shop && (await db.shopSync.findUnique({ where: { address: shop.address } }));
  return [...new Set([...widget.origins, ...(accessOf(sync)?.origins ?? [])])];
}

/** Gives the token that a shop's own server would, to a visitor whom the connected shop names. */
export async function storefrontIdentity(
  desk: Desk,
  query: URLSearchParams,
): Promise<Result<string>> {
  const now = desk.clock.now();
  const email = (await desk.shop?.identify(query, now)) ?? NO_SHOP;
  if (!email.ok) return email;
  const key = new TextEncoder().encode(await signingSecret(desk, "widget"));
  const token = new SignJWT({ email: email.value })
    .setProtectedHeader({ alg: "HS256" })
    .setExpirationTime(later(now, IDENTITY_MS));
  return ok(await token.sign(key));
}
