import { getRefund } from "@/lib/views/money/refunds";
import { staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("support", ({ desk, id }) => getRefund(desk.db, id));
