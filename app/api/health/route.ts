import { ok } from "@/lib/domain/result";
import { checkHealth } from "@/lib/jobs/health";
import { openRoute, respond } from "@/lib/web/routes";

export const GET = openRoute(async ({ desk }) => {
  const checks = await checkHealth(desk);
  for (const [name, check] of Object.entries(checks)) {
    if (check.status !== "failing") continue;
    const error = { code: `${name}_unavailable`, message: check.message };
    return respond(ok({ status: "failing", error, checks }), 503);
  }
  const isWell = Object.values(checks).every(({ status }) => status === "ok");
  return ok({ status: isWell ? "ok" : "warning", checks });
});
