import { ok } from "@/lib/domain/result";
import { openRoute } from "@/lib/web/routes";

export const GET = openRoute(async ({ desk }) => {
  await desk.db.$queryRaw`SELECT 1`;
  return ok({ status: "ok" });
});
