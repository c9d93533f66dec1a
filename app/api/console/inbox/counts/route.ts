import { ok } from "@/lib/domain/result";
import { viewCounts } from "@/lib/views/inbox/open-cases";
import { staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("support", async ({ desk, staff }) =>
  ok(await viewCounts(desk.db, staff)),
);
