import { must } from "@/lib/domain/result";
import type { ImportReport } from "@/lib/imports/import-orders";
import { getOrder, type OrderJson } from "@/lib/views/orders/order-json";
import type { Route } from "@/lib/web/routes";
import { callRoute } from "./call-route";
import type { TestDesk } from "./test-desk";

type Answer = ImportReport & { status: number; error?: { code: string; message: string } };

/** Makes the function that sends a file to `route` as the manager. */
export function uploadTo(
  route: Route,
): (desk: TestDesk, body: string | Uint8Array, query?: string) => Promise<Answer> {
  return async (desk, body, query) => {
    const answer = await callRoute(desk, route, { as: desk.manager, body, query });
    return { status: answer.status, ...(answer.body as ImportReport) };
  };
}

export async function storedOrder(desk: TestDesk, id: string): Promise<OrderJson> {
  return must(await getOrder(desk.db, id));
}
