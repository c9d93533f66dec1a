import { ok } from "@/lib/domain/result";
import { staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("support", async ({ staff }) => ok(staff));
