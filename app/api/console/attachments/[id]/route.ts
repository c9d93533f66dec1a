import { servePhoto } from "@/lib/support/attachments/serve-photo";
import { staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("support", ({ desk, id }) => servePhoto(desk.db, { id }));
