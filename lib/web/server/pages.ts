import type { RequestListener, Server } from "node:http";
import { packagePath } from "@/lib/db/package-path";
import type { Config } from "@/lib/domain/config";

/** Next, as a request listener. */
export async function preparePages(
  config: Config,
  { dev, server }: { dev: boolean; server: Server },
): Promise<RequestListener> {
  // Next and next-auth read these as they load.
  Object.assign(process.env, {
    NODE_ENV: dev ? "development" : "production",
    NEXTAUTH_URL: config.PUBLIC_URL,
  });
  const { default: next } = await import("next");
  const app = next({
    dev,
    dir: packagePath("."),
    hostname: config.HOST,
    port: config.PORT,
    httpServer: server,
  });
  await app.prepare();
  const handle = app.getRequestHandler();
  return (request, response) => void handle(request, response);
}
