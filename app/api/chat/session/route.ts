import { ok } from "@/lib/domain/result";
import { customerRoute } from "@/lib/web/routes";

export const GET = customerRoute(async ({ customer }) => ok({ customerId: customer.id }));
