import { SetupError } from "@/lib/domain/setup-error";
import type { RunSql } from "./connection";

/** pg reads `sslrootcert` as a file's name. To libpq, `system` means the machine's own roots. */
export function forDriver(url: string): string {
  const parsed = new URL(url);
  if (parsed.searchParams.get("sslrootcert") !== "system") return url;
  parsed.searchParams.delete("sslrootcert");
  parsed.searchParams.set("sslmode", "verify-full");
  return parsed.href;
}

const ADVICE: [RegExp, string][] = [
  [
    /ERR_TLS_CERT_ALTNAME_INVALID/,
    "its certificate is for another name, so use that name, or add uselibpqcompat=true&sslmode=verify-ca&sslrootcert=FILE",
  ],
  [/CERT_HAS_EXPIRED/, "renew the server's certificate"],
  [
    /SELF_SIGNED_CERT|UNABLE_TO_(VERIFY|GET_ISSUER)/,
    "its certificate is not trusted here, so add sslrootcert=FILE with your provider's CA certificate, or use sslmode=no-verify to encrypt without checking",
  ],
  [
    /^(ENOENT|EACCES|EISDIR) .*\b(open|read)\b/,
    "check the files in sslrootcert, sslcert and sslkey",
  ],
  [/does not support SSL/, "switch on TLS at the server, or remove sslmode"],
  [/no encryption|SSL off|SSL.* required/i, "add sslmode=require, or let this machine in"],
  [/^3D000/, "create that database first"],
];

export function cannotOpen(variable: string, { code, message }: NodeJS.ErrnoException): SetupError {
  const [, advice = "check the address, the password and that the server runs"] =
    ADVICE.find(([sign]) => sign.test(`${code} ${message}`)) ?? [];
  return new SetupError(
    `The database in ${variable} cannot be opened (${message || code}): ${advice}.`,
  );
}

interface Place {
  role: string;
  database: string;
  schema: string | null;
  tables: string[];
  mayCreateTables: boolean;
  mayHaveQueue: boolean;
}

// One statement, so that another process's first migration is seen whole or not at all.
const PLACE = `SELECT quote_ident(current_user) AS role, quote_ident(current_database()) AS database,
  current_schema() AS schema,
  ARRAY(SELECT relname::text FROM pg_class c
    WHERE relnamespace = to_regnamespace('public') AND relkind IN ('r', 'p')
      AND relname <> '_prisma_migrations'
      AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = c.oid AND deptype = 'e')
    ORDER BY 1) AS tables,
  coalesce(has_schema_privilege(to_regnamespace('public'), 'CREATE'), false) AS "mayCreateTables",
  to_regnamespace('pgboss') IS NOT NULL
    OR has_database_privilege(current_database(), 'CREATE') AS "mayHaveQueue"`;

/** Throws if the database holds no desk and could not take one. */
export async function checkFit(sql: RunSql, url: string): Promise<void> {
  const [place] = (await sql<Place>(PLACE)) as [Place];
  const { role, database, tables } = place;
  if (tables.includes("Installation") && tables.includes("LedgerEntry")) return;
  const schema = new URL(url).searchParams.get("schema") ?? "public";
  if (schema !== "public")
    throw new SetupError(
      `DATABASE_URL names the schema "${schema}", but the desk uses the schemas public and pgboss: remove ?schema=, and give it a database of its own.`,
    );
  // A backup would copy them, and a restore would drop them.
  if (tables.length > 0)
    throw new SetupError(
      `The database in DATABASE_URL holds another program's tables (${tables.slice(0, 3).join(", ")}): give the desk an empty database of its own.`,
    );
  if (!place.mayCreateTables || !place.mayHaveQueue)
    throw new SetupError(
      `The user in DATABASE_URL lacks the CREATE permission. As the database's owner, run: GRANT CREATE ON DATABASE ${database} TO ${role}; GRANT ALL ON SCHEMA public TO ${role};`,
    );
  if (place.schema !== "public")
    throw new SetupError(
      `The user in DATABASE_URL has a search_path that does not begin with public. Run: ALTER ROLE ${role} IN DATABASE ${database} SET search_path = public;`,
    );
}
