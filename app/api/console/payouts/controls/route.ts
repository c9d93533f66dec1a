import { ok } from "@/lib/domain/result";
import { payoutControls } from "@/lib/views/money/payouts";
import { staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("manager", async ({ desk }) => ok(await payoutControls(desk)));
