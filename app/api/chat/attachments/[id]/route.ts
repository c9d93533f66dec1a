import { servePhoto } from "@/lib/support/attachments/serve-photo";
import { customerRoute } from "@/lib/web/routes";

export const GET = customerRoute(({ desk, customer, id }) =>
  servePhoto(desk.db, { id, customerId: customer.id }),
);
