import type { IncomingMessage, ServerResponse } from "node:http";
import type { Logger } from "pino";
import { pathOf } from "./security-headers";

// A route's own words, and the ids that the desk makes. Anything else, such as an order's id, came
// from outside.
const SAFE_SEGMENT = /^([a-z-]{0,20}|v1|_next|(widget|openapi)\.js(on)?|[a-z]{2,5}_[0-9a-z]{26})$/;
const MAX_SEGMENTS = 7;

function loggedPath(path: string): string {
  return path
    .split("/", MAX_SEGMENTS)
    .map((segment) => (SAFE_SEGMENT.test(segment) ? segment : ":id"))
    .join("/");
}

/** One line when the answer ends, with no query, header, body or caller's address. */
export function logRequest(log: Logger, request: IncomingMessage, response: ServerResponse): void {
  const startedMs = performance.now();
  const path = pathOf(request);
  response.once("close", () => {
    const status = response.statusCode;
    const routine = status < 400 && (path === "/api/health" || path.startsWith("/_next/"));
    const level = status >= 500 ? "error" : routine ? "debug" : "info";
    const durationMs = Math.round(performance.now() - startedMs);
    log[level](
      {
        method: request.method,
        path: loggedPath(path),
        status,
        durationMs,
        ...(!response.writableEnded && { cutOff: true }),
      },
      "request",
    );
  });
}
