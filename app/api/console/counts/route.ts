import { ok } from "@/lib/domain/result";
import { navCounts } from "@/lib/views/nav-counts";
import { staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("support", async ({ desk }) => ok(await navCounts(desk.db)));
