import { z } from "zod";
import { customersAt, spellingsOf } from "@/lib/access/customer-address";
import { audit } from "@/lib/db/audit";
import { inLane } from "@/lib/db/lanes";
import type { Db, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { withoutLinks } from "@/lib/desk/outbox/send-mail";
import { hasRole, needsRole, type StaffActor } from "@/lib/domain/actor";
import { MINUTE_MS } from "@/lib/domain/clock";
import { email } from "@/lib/domain/input/fields";
import { formatAmount } from "@/lib/domain/money";
import { toQuantity } from "@/lib/domain/order";
import type { Fact } from "@/lib/domain/policy";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { INCIDENT_FACT } from "./erase-copies";
import { HOLDINGS } from "./holdings";

export const exportInput = z.object({ email });

type Row = Record<string, unknown>;

const STORED_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?$/;

function snakeCase(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** A stored value as the API would write it: amounts as decimals, and times with their zone. */
function readable(value: unknown, currency?: string): unknown {
  if (Array.isArray(value)) return value.map((each) => readable(each, currency));
  if (typeof value === "string") return withoutLinks(value);
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).flatMap(([key, given]): [string, unknown][] => {
    if (key.endsWith("Nano")) return [];
    if (key === "milli") return [["quantity", toQuantity(given)]];
    if (key.endsWith("Milli")) return [[key.slice(0, -5), toQuantity(Number(given))]];
    if (key.endsWith("Minor") && currency)
      return [[key.slice(0, -5), given === null ? null : formatAmount(BigInt(given), currency)]];
    if (/^at$|(At|By|Until)$/.test(key) && STORED_TIME.test(given))
      return [[key, new Date(`${given}Z`).toISOString()]];
    return [[key, readable(given, currency)]];
  });
  return Object.fromEntries(entries.map(([key, shown]) => [snakeCase(key), shown]));
}

/** A linked person's refund quotes the incidents of an order that is not theirs. */
function withoutOwnersWords(refund: Row): Row {
  const facts = (refund.facts as Fact[]).filter(({ text }) => !text.startsWith(INCIDENT_FACT));
  return refund.viaLink ? { ...refund, facts } : refund;
}

async function readHoldings(
  tx: Tx,
  ids: string[],
  addresses: string[],
): Promise<Record<string, Row[]>> {
  const held: Record<string, Row[]> = {};
  for (const { table, name, where, omit = [] } of HOLDINGS) {
    const columns = await tx.$queryRaw<{ name: string }[]>`
      SELECT attname::text AS name FROM pg_attribute
      WHERE attrelid = to_regclass(${`"${table}"`}) AND attnum > 0 AND NOT attisdropped
      ORDER BY attnum`;
    const kept = columns.filter(({ name }) => !omit.includes(name)).map(({ name }) => `"${name}"`);
    const rows = await tx.$queryRawUnsafe<{ row: string }[]>(
      `SELECT to_json(t)::text AS row FROM (
        SELECT ${kept.join()} FROM "${table}"
        WHERE $1::text[] IS NOT NULL AND $2::text[] IS NOT NULL AND (${where}) ORDER BY 1, 2) t`,
      ids,
      addresses,
    );
    held[name] = rows.map(({ row }) => JSON.parse(row));
  }
  return { ...held, refunds: held.refunds?.map(withoutOwnersWords) ?? [] };
}

/** Photos are read one at a time, as a customer's may not fit in memory together. */
async function* asJson(db: Db, at: Date, held: Record<string, Row[]>): AsyncGenerator<string> {
  const { customers = [], photos = [], ...others } = held;
  const currencies = new Map<unknown, unknown>();
  for (const { id, orderId, currency } of [...(held.orders ?? []), ...(held.refunds ?? [])])
    currencies.set(id, currency).set(orderId ?? id, currency);
  const shown = (row: Row): unknown =>
    readable(row, (row.currency ?? currencies.get(row.orderId ?? row.refundId)) as string);
  const [customer, ...otherSpellings] = customers.map(shown);
  const head = { exported_at: at, customer, other_spellings: otherSpellings };
  yield "{\n";
  for (const [name, value] of Object.entries(head)) yield `"${name}": ${JSON.stringify(value)},\n`;
  for (const [name, rows] of Object.entries(others))
    yield `"${name}": ${JSON.stringify(rows.map(shown), null, 2)},\n`;
  yield '"photos": [';
  for (const [index, photo] of photos.entries()) {
    const stored = await db.attachment.findUnique({ where: { id: String(photo.id) } });
    const base64 = stored && Buffer.from(stored.bytes).toString("base64");
    yield `${index > 0 ? "," : ""}\n${JSON.stringify({ ...(shown(photo) as Row), base64 })}`;
  }
  yield "]\n}\n";
}

/** All that the desk holds on one customer, as the pieces of one JSON text. */
export async function exportCustomer(
  desk: Desk,
  admin: StaffActor,
  address: string,
): Promise<Result<{ id: string; json: AsyncGenerator<string> }>> {
  if (!hasRole(admin, "admin")) return needsRole("admin");
  const ids = (await customersAt(desk.db, address)).flatMap(({ id, erasedAt }) =>
    erasedAt ? [] : id,
  );
  const [id] = ids;
  if (!id)
    return refuse("not_found", "customer_not_found", `No customer has the address ${address}.`);
  const held = await inLane("bulk", () =>
    desk.db.$transaction((tx) => readHoldings(tx, ids, spellingsOf(address)), {
      isolationLevel: "RepeatableRead",
      timeout: MINUTE_MS,
    }),
  );
  const at = desk.clock.now();
  await audit(desk.db, { at, actor: admin, action: "customer.exported", subjectId: id });
  return ok({ id, json: asJson(desk.db, at, held) });
}
