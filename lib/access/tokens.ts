import { newId } from "@/lib/db/ids";
import type { Staff, Tx } from "@/lib/db/types";
import type { StaffActor } from "@/lib/domain/actor";
import { hashSecret, newSecret } from "./secrets";
import { staffActor } from "./staff-actor";

/** Returns the token, which cannot be read again. */
export async function storeToken(
  tx: Tx,
  given: { staffId: string; name: string; token?: string },
  now: Date,
): Promise<string> {
  const { token = `rd_${newSecret()}`, ...owner } = given;
  await tx.apiToken.create({
    data: { id: newId("tok"), ...owner, hash: hashSecret(token), createdAt: now },
  });
  return token;
}

export function bearerToken(authorization: string | null | undefined): string | undefined {
  return /^Bearer +(\S+)$/i.exec(authorization ?? "")?.[1];
}

export function isGenerated(token: string): boolean {
  return /^rd_[\w-]{43}$/.test(token);
}

/** A token has its owner's role as it is now. */
export async function staffOfToken(tx: Tx, token: string): Promise<StaffActor | null> {
  const [staff] = await tx.$queryRaw<Staff[]>`
    SELECT s.id, s.name, s.email, s.role FROM "ApiToken" t JOIN "Staff" s ON s.id = t."staffId"
    WHERE t.hash = ${hashSecret(token)} AND t."revokedAt" IS NULL AND NOT s.disabled`;
  return staff ? staffActor(staff) : null;
}

/** The name of the token that the desk was installed with. */
export const INSTALL_TOKEN = "ADMIN_API_TOKEN";

/** That token is its admin's, but it is set in the server's configuration, for scripts. */
export async function isInstallToken(tx: Tx, token: string): Promise<boolean> {
  const found = await tx.$queryRaw<unknown[]>`
    SELECT t.id FROM "ApiToken" t JOIN "Staff" s ON s.id = t."staffId"
    WHERE t.hash = ${hashSecret(token)} AND t.name = ${INSTALL_TOKEN}
      AND t."createdAt" = s."createdAt"`;
  return found.length > 0;
}
