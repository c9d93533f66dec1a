import { createHash, randomBytes } from "node:crypto";

export function newSecret(): string {
  return randomBytes(32).toString("base64url");
}

/** Tokens and links are stored only as this, so a copy of the database holds none that work. */
export function hashSecret(secret: string): string {
  return createHash("sha256").update(secret).digest("base64url");
}
