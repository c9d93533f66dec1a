import { refundChoices } from "@/lib/views/inbox/refund-choices";
import { staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("support", ({ desk, id }) => refundChoices(desk.db, id));
