import { GET as helpPages } from "@/app/api/v1/help-pages/route";
import { GET as order } from "@/app/api/v1/orders/[id]/route";
import { GET as refunds } from "@/app/api/v1/refunds/route";
import { GET as run } from "@/app/api/v1/runs/[id]/route";
import { GET as settings } from "@/app/api/v1/settings/route";
import { staffActor } from "@/lib/access/staff-actor";
import type { Desk } from "@/lib/desk/desk";
import type { Route } from "@/lib/web/routes";
import { callRoute } from "../call-route";

/** What the API says of all of a desk's data, by address. */
export async function apiAnswers(desk: Desk): Promise<Record<string, unknown>> {
  const as = staffActor(await desk.db.staff.findFirstOrThrow({ where: { role: "admin" } }));
  const get = async (route: Route, id?: string): Promise<unknown> =>
    (await callRoute(desk, route, { as, id, query: "limit=200" })).body;
  // A restore saves a version of its own.
  const {
    version: _version,
    author: _author,
    ...stored
  } = (await get(settings)) as Record<string, unknown>;
  const answers: Record<string, unknown> = {
    settings: stored,
    refunds: await get(refunds),
    "help-pages": await get(helpPages),
  };
  for (const { id } of await desk.db.order.findMany())
    answers[`orders/${id}`] = await get(order, id);
  for (const { id } of await desk.db.run.findMany()) answers[`runs/${id}`] = await get(run, id);
  return answers;
}
