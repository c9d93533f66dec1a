import type { z } from "zod";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import { id, pageQuery } from "@/lib/domain/input/fields";
import { beforeCursor, newestFirst, type Page, toPage } from "@/lib/domain/page";
import { plainNumber } from "@/lib/domain/returns";
import { parcelsOf } from "@/lib/refunds/returns/parcel";
import { type ReturnJson, returnJson } from "@/lib/refunds/returns/return-json";

export const returnsQuery = pageQuery.extend({
  order_id: id.optional(),
  number: id.optional().describe("A return number, or the parcel's tracking number."),
});

/** A condition on returns: whatever is written on the parcel. */
export function onParcel(typed: string): { OR: ({ number: string } | { tracking: string })[] } {
  const plain = plainNumber(typed);
  return {
    OR: [{ number: `R-${plain}` }, { number: `R-${plain.replace(/^R/, "")}` }, { tracking: plain }],
  };
}

export async function listReturns(
  desk: Desk,
  query: z.infer<typeof returnsQuery>,
): Promise<Page<ReturnJson>> {
  const { db } = desk;
  const rows = await db.return.findMany({
    where: {
      orderId: query.order_id,
      ...(query.number && onParcel(query.number)),
      ...beforeCursor(query),
    },
    ...newestFirst(query),
  });
  const parcels = await parcelsOf(db, await currentSettings(db), rows, desk.clock.now());
  return toPage(parcels.map(returnJson), query, (json) => json);
}
