import { ok } from "@/lib/domain/result";
import { ledgerApiQuery, listLedger } from "@/lib/views/money/ledger";
import { readQuery } from "@/lib/web/bodies";
import { staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("manager", async ({ desk, request }) => {
  const query = readQuery(request, ledgerApiQuery);
  return query.ok ? ok(await listLedger(desk.db, query.value)) : query;
});
