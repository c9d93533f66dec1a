import { getRun } from "@/lib/views/runs/run-json";
import { staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("support", ({ desk, id }) => getRun(desk.db, id));
