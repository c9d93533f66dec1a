import { LEDGER_CSV_HEADER, ledgerCsvRows, ledgerFilter } from "@/lib/views/money/ledger";
import { readQuery } from "@/lib/web/bodies";
import { csvResponse } from "@/lib/web/csv";
import { staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("manager", async ({ desk, request }) => {
  const filter = readQuery(request, ledgerFilter);
  if (!filter.ok) return filter;
  const { from, to, currency } = filter.value;
  const name = ["ledger", from, to && `to-${to}`, currency].filter(Boolean).join("-");
  return csvResponse(`${name}.csv`, LEDGER_CSV_HEADER, ledgerCsvRows(desk.db, filter.value));
});
