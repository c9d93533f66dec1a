import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";

// One of OWASP's scrypt settings; each hash names its own, so they can be raised later.
const COST = { N: 2 ** 15, r: 8, p: 3 };

function derive(password: string, salt: Buffer, cost: typeof COST): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    scrypt(
      password.normalize("NFKC"),
      salt,
      32,
      { ...cost, maxmem: 256 * cost.N * cost.r },
      (error, key) => (error ? reject(error) : resolve(key)),
    );
  });
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16);
  return [
    "scrypt",
    COST.N,
    COST.r,
    COST.p,
    salt.toString("base64url"),
    (await derive(password, salt, COST)).toString("base64url"),
  ].join("$");
}

/** Takes as long with no hash as with one, so the time does not tell who has an account. */
export async function passwordMatches(password: string, hash: string | null): Promise<boolean> {
  const [, N = COST.N, r = COST.r, p = COST.p, salt = "", key] = hash?.split("$") ?? [];
  const derived = await derive(password, Buffer.from(salt, "base64url"), {
    N: Number(N),
    r: Number(r),
    p: Number(p),
  });
  return key !== undefined && timingSafeEqual(derived, Buffer.from(key, "base64url"));
}
