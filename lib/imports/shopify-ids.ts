import { sameAddress } from "@/lib/access/customer-address";
import type { Db, ShopifyOrder, Tx } from "@/lib/db/types";
import type { Entry, ReadOrder } from "./entry";

interface Holder {
  id: string;
  placedAt: Date | null;
  email: string;
}

/**
 * With no Id to compare, an order of another customer on another date is still plainly another
 * order.
 */
function isAnotherOrder(holder: Holder | undefined, { order }: ReadOrder): boolean {
  return (
    holder !== undefined &&
    !sameAddress(holder.email, order.customer.email) &&
    holder.placedAt?.getTime() !== order.placedAt?.getTime()
  );
}

/** Orders that the desk has under these Ids, whatever they were called then. */
function ordersWithIds(
  tx: Tx,
  entries: ReadOrder[],
): Promise<(ShopifyOrder & { email: string })[]> {
  const ids = JSON.stringify(entries.flatMap(({ shopify }) => shopify?.id ?? []));
  return tx.$queryRaw`
    SELECT s.*, (SELECT email FROM "Customer" WHERE id =
      (SELECT "customerId" FROM "Order" WHERE id = s."orderId")) AS email
    FROM "ShopifyOrder" s
    WHERE "shopifyId" = ANY(ARRAY(SELECT jsonb_array_elements_text(${ids}::jsonb)))`;
}

/** Null when the Name is not enough, and the export has no Id. */
function chooseId(
  entry: ReadOrder,
  namesakes: ShopifyOrder[],
  holder: Holder | undefined,
): string | null {
  const { id = null, sharesName = false } = entry.shopify ?? {};
  const name = entry.order.id;
  const known = namesakes.find(({ shopifyId }) => shopifyId === id);
  if (known) return known.orderId;
  if (id === null)
    return namesakes.some(({ orderId }) => orderId !== name) || isAnotherOrder(holder, entry)
      ? null
      : name;
  if (namesakes.length > 0 || isAnotherOrder(holder, entry)) return id;
  // An order stored before its Id was known keeps its place, or it would be there twice.
  return sharesName && !sameAddress(holder?.email ?? "", entry.order.customer.email) ? id : name;
}

/**
 * Customers know an order by its Name, so that is its id here. Orders that share a Name go by their
 * Ids instead. An order keeps the id that it first got, whatever later files hold. Without `save`,
 * nothing is written.
 */
export async function settleShopifyIds(
  db: Db,
  entries: ReadOrder[],
  { save }: { save: boolean },
): Promise<Entry[]> {
  const names = JSON.stringify(entries.map(({ order }) => order.id));
  return db.$transaction(async (tx) => {
    if (save)
      await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('refund-desk shopify ids'))`;
    const known = await tx.$queryRaw<ShopifyOrder[]>`
      SELECT * FROM "ShopifyOrder"
      WHERE name = ANY(ARRAY(SELECT jsonb_array_elements_text(${names}::jsonb)))`;
    const stored = await tx.$queryRaw<Holder[]>`
      SELECT id, "placedAt", (SELECT email FROM "Customer" WHERE id = "customerId") AS email
      FROM "Order" WHERE id = ANY(ARRAY(SELECT jsonb_array_elements_text(${names}::jsonb)))`;
    const byId = new Map((await ordersWithIds(tx, entries)).map((one) => [one.shopifyId, one]));
    const holders = new Map(stored.map((holder) => [holder.id, holder]));
    const byName = new Map<string, ShopifyOrder[]>();
    for (const order of known) byName.set(order.name, [...(byName.get(order.name) ?? []), order]);
    const added: ShopifyOrder[] = [];
    const settled = entries.map((entry): Entry => {
      const name = entry.order.id;
      const namesakes = byName.get(name) ?? [];
      const earlier = byId.get(entry.shopify?.id ?? "");
      const isRenamed = earlier?.email && sameAddress(earlier.email, entry.order.customer.email);
      const orderId = isRenamed ? earlier.orderId : chooseId(entry, namesakes, holders.get(name));
      if (orderId === null) {
        const message =
          "Another order has this Name, and the Id that would tell them apart is missing or rounded. Import the export as Shopify made it.";
        return { row: entry.row, order_id: name, message };
      }
      const shopifyId = entry.shopify?.id;
      if (shopifyId && !namesakes.some((other) => other.shopifyId === shopifyId)) {
        added.push({ name, shopifyId, orderId });
        byName.set(name, [...namesakes, { name, shopifyId, orderId }]);
      }
      return { ...entry, order: { ...entry.order, id: orderId } };
    });
    if (save) {
      await tx.$executeRaw`INSERT INTO "ShopifyOrder" SELECT * FROM jsonb_populate_recordset(NULL::"ShopifyOrder", ${JSON.stringify(added)}::jsonb)`;
    }
    return settled;
  });
}
