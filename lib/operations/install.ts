import { randomBytes } from "node:crypto";
import { hashPassword } from "@/lib/access/passwords";
import { INSTALL_TOKEN, storeToken } from "@/lib/access/tokens";
import { newId } from "@/lib/db/ids";
import type { Db, Installation, Tx } from "@/lib/db/types";
import type { Config } from "@/lib/domain/config";
import { SetupError } from "@/lib/domain/setup-error";

export function isLoopback(host: string): boolean {
  return /^(localhost|\[?::1\]?|127(\.\d+){3})$/.test(host);
}

export function checkDemo(config: Config): void {
  const realDesk = "set ADMIN_EMAIL, with an empty DATA_DIR or database, to make a real desk";
  if (config.ADMIN_EMAIL)
    throw new SetupError(
      "This data holds the demo, which never becomes a real desk: point DATA_DIR or DATABASE_URL at an empty one, or unset ADMIN_EMAIL.",
    );
  if (!isLoopback(config.HOST))
    throw new SetupError(
      `The demo lets anyone sign in, so it listens on loopback only: unset HOST, or ${realDesk}.`,
    );
  if (config.SHOPIFY_SHOP)
    throw new SetupError(
      `The demo connects to no shop: unset the SHOPIFY_ variables, or ${realDesk}.`,
    );
  if (config.STRIPE_SECRET_KEY)
    throw new SetupError(`The demo takes no Stripe key: unset STRIPE_SECRET_KEY, or ${realDesk}.`);
}

async function createAdmin(tx: Tx, email: string, config: Config, now: Date): Promise<void> {
  const passwordHash = config.ADMIN_PASSWORD ? await hashPassword(config.ADMIN_PASSWORD) : null;
  const admin = await tx.staff.create({
    data: { id: newId("stf"), email, name: email, role: "admin", passwordHash, createdAt: now },
  });
  if (config.ADMIN_API_TOKEN)
    await storeToken(
      tx,
      { staffId: admin.id, name: INSTALL_TOKEN, token: config.ADMIN_API_TOKEN },
      now,
    );
}

/**
 * An empty database becomes a real desk if `ADMIN_EMAIL` is set, and the demo if not. It stays what
 * it became.
 */
export function install(db: Db, config: Config, now: Date): Promise<Installation> {
  return db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('refund-desk install'))`;
    const existing = await tx.installation.findFirst();
    const demo = existing?.demo ?? !config.ADMIN_EMAIL;
    if (demo) checkDemo(config);
    if (existing) return existing;
    await tx.settingsVersion.create({
      data: { version: 1, overrides: {}, author: config.ADMIN_EMAIL ?? "Defaults", createdAt: now },
    });
    if (config.ADMIN_EMAIL) await createAdmin(tx, config.ADMIN_EMAIL, config, now);
    return tx.installation.create({
      data: { id: 1, demo, secret: randomBytes(32).toString("base64url"), createdAt: now },
    });
  });
}
