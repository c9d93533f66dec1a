import { storeToken } from "@/lib/access/tokens";
import { shareDesk } from "@/lib/desk/current";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import type { Route } from "@/lib/web/routes";

export interface RouteCall {
  as: StaffActor;
  /** Text and bytes go as they are, anything else as JSON. With a body the method is POST. */
  body?: unknown;
  id?: string;
  query?: string;
}

/** Calls a route's handler in this process, with a new token of that person's. */
export async function callRoute(
  desk: Desk,
  route: Route,
  { as, body, id, query = "" }: RouteCall,
): Promise<{ status: number; body: unknown }> {
  shareDesk(desk);
  const token = await storeToken(desk.db, { staffId: as.id, name: "Test" }, desk.clock.now());
  const raw = typeof body === "string" || body instanceof Uint8Array;
  const request = new Request(`http://127.0.0.1/api/v1/test?${query}`, {
    headers: { authorization: `Bearer ${token}` },
    ...(body !== undefined && {
      method: "POST",
      body: raw ? (body as BodyInit) : JSON.stringify(body),
    }),
  });
  const response = await route(request, { params: Promise.resolve({ id }) });
  const isJson = response.headers.get("content-type")?.includes("json");
  return { status: response.status, body: isJson ? await response.json() : await response.text() };
}
