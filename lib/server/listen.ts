import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type Server } from "node:http";
import type { Config } from "@/lib/desk/config";
import { SetupError } from "@/lib/domain/setup-error";

export interface DeskServer {
  http: Server;
  /** Until this is called, requests get 503. */
  serve(pages: RequestListener): void;
  close(): Promise<void>;
}

const starting: RequestListener = (_request, response) => {
  response.writeHead(503, { "content-type": "application/json", "retry-after": "1" });
  response.end(JSON.stringify({ error: { code: "starting", message: "Refund Desk is starting." } }));
};

function clientAddress(request: IncomingMessage, { TRUST_PROXY }: Config): string {
  const forwarded = TRUST_PROXY
    ? String(request.headers["x-forwarded-for"] ?? "")
        .split(",")
        .at(-1)
        ?.trim()
    : undefined;
  return forwarded || (request.socket.remoteAddress ?? "unknown");
}

function listenFault({ code }: NodeJS.ErrnoException, { HOST, PORT }: Config): SetupError {
  if (code === "EADDRINUSE") return new SetupError(`Port ${PORT} is in use: stop what holds it, or set PORT to another number.`);
  if (code === "EACCES") return new SetupError(`This user may not listen on port ${PORT}: set PORT to 1024 or above.`);
  return new SetupError(`HOST (${HOST}) is not an address of this machine (${code}): set it to one, such as 127.0.0.1.`);
}

export async function listen(config: Config): Promise<DeskServer> {
  let handle = starting;
  const http = createServer((request, response) => {
    // Next gives a page neither its own address nor the caller's. Always overwritten, so a caller cannot choose them.
    request.headers["x-desk-path"] = request.url;
    request.headers["x-desk-client"] = clientAddress(request, config);
    handle(request, response);
  });
  await once(http.listen(config.PORT, config.HOST), "listening").catch((error) => {
    throw listenFault(error, config);
  });
  return {
    http,
    serve(pages) {
      handle = pages;
    },
    async close() {
      http.close();
      http.closeAllConnections();
    },
  };
}
