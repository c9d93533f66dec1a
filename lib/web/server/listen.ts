import { once } from "node:events";
import { createServer, type RequestListener, type Server, type ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Config } from "@/lib/domain/config";
import { SetupError } from "@/lib/domain/setup-error";
import { refuseRequest } from "./refuse-request";
import { setSecurityHeaders } from "./security-headers";

export interface DeskServer {
  http: Server;
  /** Until this is called, requests get 503. */
  serve(pages: RequestListener): void;
  /** Takes no more requests, and ends event streams. Resolves when the others are answered. */
  drain(): Promise<void>;
}

// Longer than a proxy's usual minute, so that it never reuses a connection that is just being
// closed.
const KEEP_ALIVE_MS = 65_000;
const DRAIN_POLL_MS = 20;

function unavailable(config: Config, code: "starting" | "stopping"): RequestListener {
  return (request, response) => {
    setSecurityHeaders(request, response, { config });
    response.setHeader("retry-after", "1").setHeader("connection", "close");
    refuseRequest(response, 503, {
      code,
      message: `Refund Desk is ${code}. Try again in a moment.`,
    });
  };
}

function listenFault({ code }: NodeJS.ErrnoException, { HOST, PORT }: Config): SetupError {
  if (code === "EADDRINUSE")
    return new SetupError(
      `Port ${PORT} is in use: stop what holds it, or set PORT to another number.`,
    );
  if (code === "EACCES")
    return new SetupError(`This user may not listen on port ${PORT}: set PORT to 1024 or above.`);
  return new SetupError(
    `HOST (${HOST}) is not an address of this machine (${code}): set it to one, such as 127.0.0.1.`,
  );
}

export async function listen(config: Config): Promise<DeskServer> {
  let handle = unavailable(config, "starting");
  const unanswered = new Set<ServerResponse>();
  const http = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    unanswered.add(response.once("close", () => unanswered.delete(response)));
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
    async drain() {
      handle = unavailable(config, "stopping");
      http.close();
      while (unanswered.size > 0) {
        for (const response of unanswered) {
          // A stream never ends by itself, and its page reconnects.
          if (String(response.getHeader("content-type")).startsWith("text/event-stream"))
            response.destroy();
          if (response.req.socket.destroyed) unanswered.delete(response);
        }
        await sleep(DRAIN_POLL_MS);
      }
      http.closeAllConnections();
    },
  };
}
