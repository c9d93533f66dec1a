import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export interface Listening {
  url: string;
  close(): Promise<void>;
}

/** An HTTP server on a free loopback port. */
export async function listenOnLoopback(listener: RequestListener): Promise<Listening> {
  const server = createServer(listener).listen(0, "127.0.0.1");
  // On a busy machine an idle connection would otherwise be closed just as its client reuses it.
  server.keepAliveTimeout = 0;
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

export async function freePort(): Promise<number> {
  const { url, close } = await listenOnLoopback(() => {});
  await close();
  return Number(new URL(url).port);
}

/** Empty if the caller hung up first. */
export function bodyOf(request: IncomingMessage): Promise<string> {
  return text(request).catch(() => "");
}
