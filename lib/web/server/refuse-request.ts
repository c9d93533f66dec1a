import type { ServerResponse } from "node:http";

/** An error in the API's format, for a request that never reaches Next. */
export function refuseRequest(
  response: ServerResponse,
  status: number,
  { code, message }: { code: string; message: string },
): void {
  response.writeHead(status, { "content-type": "application/json", "cache-control": "no-store" });
  response.end(JSON.stringify({ error: { code, message } }));
}
