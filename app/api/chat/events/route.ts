import { changeStream } from "@/lib/web/events";
import { customerRoute } from "@/lib/web/routes";

export const GET = customerRoute(async ({ desk, customer }) => changeStream(desk, [customer.id]));
