import type { IncomingMessage, RequestListener } from "node:http";
import { newFloodCount } from "@/lib/access/flood-count";
import { QUEUE_FULL } from "@/lib/agent/admit-message";
import type { Desk } from "@/lib/desk/desk";
import { MINUTE_MS } from "@/lib/domain/clock";
import { chatOrigins } from "@/lib/support/widget/storefront";
import { refuseRequest } from "./refuse-request";
import { logRequest } from "./request-log";
import { pathOf, setSecurityHeaders } from "./security-headers";
import { findsQueueFull } from "./turn-away";

export const ANONYMOUS_REQUESTS = {
  what: "requests from this address",
  most: 3000,
  perMs: MINUTE_MS,
};

const UNCOUNTED = /^\/(api\/health$|widget\.js$|_next\/static\/)/;
const SIGNING_IN = /^\/(api\/auth\/|sign-in)/;

function clientAddress(request: IncomingMessage, trustProxy: boolean): string {
  const forwarded = trustProxy ? String(request.headers["x-forwarded-for"] ?? "").split(",") : [];
  return forwarded.at(-1)?.trim() || (request.socket.remoteAddress ?? "unknown");
}

/** A request that offers a proof is left to its route, which checks it. */
function isAnonymous(request: IncomingMessage): boolean {
  const path = pathOf(request);
  if (UNCOUNTED.test(path)) return false;
  const {
    authorization,
    cookie,
    "x-desk-pass": pass,
    "stripe-signature": signature,
    "x-shopify-hmac-sha256": hmac,
  } = request.headers;
  return (
    SIGNING_IN.test(path) ||
    !(authorization || pass || signature || hmac || cookie?.includes("refund-desk."))
  );
}

const BAD_ADDRESS = { code: "invalid_address", message: "The address is not valid text." };

function isText(path: string): boolean {
  try {
    return !decodeURIComponent(path).includes("\0");
  } catch {
    return false;
  }
}

/** What every request passes before Next: the log, the security headers and the limit on floods. */
export function frontDoor(
  desk: Desk,
  pages: RequestListener,
  { dev = false } = {},
): RequestListener {
  const { config } = desk;
  const anonymous = newFloodCount(desk.clock, ANONYMOUS_REQUESTS);
  const widgetOrigins = (): Promise<string[]> =>
    chatOrigins(desk).catch((fault) => {
      desk.log.error({ fault }, "the widget's origins could not be read");
      return [];
    });
  return async (request, response) => {
    logRequest(desk.log, request, response);
    const client = clientAddress(request, config.TRUST_PROXY);
    // Next gives a page neither its own address nor the caller's. Always overwritten, so a caller
    // cannot choose them.
    request.headers["x-desk-path"] = request.url;
    request.headers["x-desk-client"] = client;
    // Next refuses an action whose origin is not the host, and a proxy may not pass the host on.
    if (request.headers.origin === config.PUBLIC_URL)
      request.headers["x-forwarded-host"] = new URL(config.PUBLIC_URL).host;
    // Next would compress even the shortest answer, and the API's to a write are short.
    if (request.method !== "GET" && pathOf(request).startsWith("/api/"))
      delete request.headers["accept-encoding"];
    const flood = isAnonymous(request) ? anonymous.add(client) : null;
    const framedBy = !flood && pathOf(request) === "/widget" ? await widgetOrigins() : [];
    setSecurityHeaders(request, response, { config, dev, framedBy });
    if (flood)
      refuseRequest(response.setHeader("retry-after", ANONYMOUS_REQUESTS.perMs / 1000), 429, flood);
    else if (!isText(pathOf(request))) refuseRequest(response, 400, BAD_ADDRESS);
    else if (await findsQueueFull(desk, request, client))
      refuseRequest(
        response.setHeader("retry-after", QUEUE_FULL.retryAfterSeconds),
        429,
        QUEUE_FULL,
      );
    else pages(request, response);
  };
}
