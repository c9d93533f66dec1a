import type { Desk } from "@/lib/desk/desk";
import { readerOf } from "@/lib/desk/languages";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Units } from "@/lib/domain/returns";
import type { Reader } from "@/lib/domain/saying";
import { isUnderWay, parcelOf } from "@/lib/refunds/returns/parcel";

/** Whoever has the link can read it, so it names no person and no amount. */
export interface Slip {
  shop: string;
  number: string;
  reader: Reader;
  /** Null once nothing more is awaited. */
  contents: {
    orderId: string;
    items: Units[];
    address: string | null;
    dueDay: string | null;
  } | null;
}

export async function slipOf(desk: Desk, slipKey: string): Promise<Slip | null> {
  const { db } = desk;
  const row = /^[\w-]{1,64}$/.test(slipKey) && (await db.return.findUnique({ where: { slipKey } }));
  if (!row) return null;
  const settings = await currentSettings(db);
  const parcel = await parcelOf(desk, db, settings, row.id);
  const { number, orderId, customerId, dueDay } = row;
  const { conversationId } = parcel.refunds[0] ?? {};
  const { address } = settings.returns;
  return {
    shop: settings.shop.name,
    number,
    reader: await readerOf(db, settings, { customerId, conversationId }),
    contents: isUnderWay(parcel) ? { orderId, items: parcel.awaited, address, dueDay } : null,
  };
}
