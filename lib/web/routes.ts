import { programsAmong } from "@/lib/access/staff/create-staff";
import { checkToken } from "@/lib/access/token-guesses";
import { bearerToken, isInstallToken } from "@/lib/access/tokens";
import type { Customer } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { Role, StaffActor } from "@/lib/domain/actor";
import { ok, type RefusalKind, type Result, refuse } from "@/lib/domain/result";
import type { Reader } from "@/lib/domain/saying";
import { storable } from "@/lib/domain/words";
import { SIGNED_OUT, signedInCustomer, signedInStaff, withRole } from "./callers";
import { onDesk } from "./faults";
import { forVisitor } from "./language";

const STATUS: Record<RefusalKind, number> = {
  malformed: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  invalid: 422,
  rate_limited: 429,
  fault: 500,
  unavailable: 503,
};

/** `id` is the address's `[id]`, decoded, or empty where it has none. */
export interface Call {
  desk: Desk;
  request: Request;
  id: string;
}

export type Answer = Result<unknown> | Response;
export type Route = (request: Request, context: { params: Promise<object> }) => Promise<Response>;

export function respond(result: Result<unknown>, status = 200): Response {
  const body = JSON.stringify(
    result.ok ? result.value : { error: { code: result.code, message: result.message } },
  );
  const headers = {
    "cache-control": "no-store",
    "content-type": "application/json",
    ...(!result.ok && result.retryAfterSeconds && { "retry-after": `${result.retryAfterSeconds}` }),
  };
  return new Response(body, { status: result.ok ? status : STATUS[result.kind], headers });
}

/** For a route that needs no caller, or checks one in its own way. */
export function openRoute(handle: (call: Call) => Promise<Answer>): Route {
  return async (request, { params }) => {
    const { id = "" } = ((await params) ?? {}) as { id?: string };
    const answer = await onDesk((desk) => handle({ desk, request, id: storable(id) }));
    return answer instanceof Response ? answer : respond(answer);
  };
}

const NO_TOKEN = refuse(
  "unauthenticated",
  "unauthenticated",
  "Send a valid staff token as `Authorization: Bearer TOKEN`.",
);
const OTHER_SITE = refuse("forbidden", "cross_site", "That request came from another site.");

function fromOtherSite({ desk, request }: Call): boolean {
  const origin = request.headers.get("origin");
  if (request.method === "GET" || origin === null) return false;
  return (
    !URL.canParse(origin) ||
    ![request.headers.get("host"), new URL(desk.config.PUBLIC_URL).host].includes(
      new URL(origin).host,
    )
  );
}

/** For a person who followed a link, such as an export's. Sign-in leads back to the link's page. */
function toSignIn({ headers }: Request): Response {
  const from = headers.get("referer") ?? "";
  const page = URL.canParse(from) ? new URL(from) : null;
  const query = page ? `?next=${encodeURIComponent(page.pathname + page.search)}` : "";
  return new Response(null, {
    status: 303,
    headers: { location: `/sign-in${query}`, "cache-control": "no-store" },
  });
}

/** True for a session or a person's own token; false for the shop's programs. */
export async function isByPerson({
  desk,
  request,
  staff,
}: Call & { staff: StaffActor }): Promise<boolean> {
  const token = bearerToken(request.headers.get("authorization"));
  if (!token) return true;
  if (await isInstallToken(desk.db, token)) return false;
  return (await programsAmong(desk.db, [staff.id])).length === 0;
}

/** Takes a staff token, or else the console's cookie. */
export function staffRoute(
  role: Role,
  handle: (call: Call & { staff: StaffActor }) => Promise<Answer>,
): Route {
  return openRoute(async (call) => {
    const authorization = call.request.headers.get("authorization");
    const token = bearerToken(authorization);
    if (!token && fromOtherSite(call)) return OTHER_SITE;
    const client = call.request.headers.get("x-desk-client") ?? "unknown";
    const caller = token
      ? await checkToken(call.desk, token, client)
      : ok(await signedInStaff(call.desk));
    if (!caller.ok) return caller;
    const isPerson = !authorization && call.request.headers.get("accept")?.includes("text/html");
    if (!caller.value && isPerson) return toSignIn(call.request);
    if (!caller.value && call.request.url.includes("/api/v1/")) return NO_TOKEN;
    const staff = withRole(caller.value, role);
    return staff.ok ? handle({ ...call, staff: staff.value }) : staff;
  });
}

/** Takes a pass in `x-desk-pass`, or else the chat's cookie. */
export function customerRoute(
  handle: (call: Call & { customer: Customer; reader: Reader }) => Promise<Answer>,
): Route {
  return openRoute(async (call) => {
    if (fromOtherSite(call)) return OTHER_SITE;
    const { headers } = call.request;
    return forVisitor(
      headers,
      (desk) => signedInCustomer(desk, headers.get("x-desk-pass")),
      async (_desk, customer, reader) =>
        customer ? handle({ ...call, customer, reader }) : SIGNED_OUT,
    );
  });
}
