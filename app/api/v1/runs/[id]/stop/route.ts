import { stopRun } from "@/lib/runs/stop-run";
import { getRun } from "@/lib/views/runs/run-json";
import { staffRoute } from "@/lib/web/routes";

export const POST = staffRoute("support", async ({ desk, staff, id }) => {
  const stopped = await stopRun(desk, staff, id);
  return stopped.ok ? getRun(desk.db, id) : stopped;
});
