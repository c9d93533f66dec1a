import { getCase } from "@/lib/views/inbox/case-json";
import { staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("support", ({ desk, id }) => getCase(desk.db, id));
