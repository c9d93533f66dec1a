import { MAX_LISTED_SKIPS } from "@/lib/imports/limits";
import { skippedRows } from "@/lib/views/orders/imports";
import { csvResponse } from "@/lib/web/csv";
import { staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("manager", async ({ desk, id }) => {
  const rows = await skippedRows(desk.db, id, MAX_LISTED_SKIPS);
  return csvResponse(
    `skipped-${id}.csv`,
    ["Row", "Order", "Reason"],
    rows.map(({ row, order_id, message }) => [String(row), order_id ?? "", message]),
  );
});
