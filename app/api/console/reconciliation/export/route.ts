import { z } from "zod";
import { currentSettings } from "@/lib/desk/settings/read";
import { EXPORT_HEADER, exportRows } from "@/lib/views/money/books/export";
import { readPeriod } from "@/lib/views/money/books/period";
import { readQuery } from "@/lib/web/bodies";
import { csvResponse } from "@/lib/web/csv";
import { staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("manager", async ({ desk, request }) => {
  const query = readQuery(request, z.unknown());
  const { shop } = await currentSettings(desk.db);
  const period = query.ok ? readPeriod(query.value, desk.clock.now(), shop.time_zone) : query;
  if (!period.ok) return period;
  const rows = await exportRows(desk, period.value);
  const { firstDay, lastDay, currency } = period.value;
  return rows.ok
    ? csvResponse(
        `refunds-${firstDay}-to-${lastDay}${currency ? `-${currency}` : ""}.csv`,
        EXPORT_HEADER,
        rows.value,
      )
    : rows;
});
