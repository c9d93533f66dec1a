import { request as httpRequest } from "node:http";
import { request as httpsRequest } from "node:https";
import { useAgent as filteringAgent } from "request-filtering-agent";
import { type Clock, SECOND_MS } from "@/lib/domain/clock";

export const TIMEOUT_MS = 15 * SECOND_MS;

export interface Post {
  url: string;
  allowPrivate: boolean;
  headers: Record<string, string>;
  body: string;
}

/** `error` is null when the shop took the event. */
export interface Outcome {
  status: number | null;
  error: string | null;
}

function judge(status: number): Outcome {
  if (status >= 200 && status < 300) return { status, error: null };
  return {
    status,
    error: `The address answered ${status}.${status >= 300 && status < 400 ? " Redirects are not followed." : ""}`,
  };
}

function explain({ code, message }: NodeJS.ErrnoException): string {
  if (code === "ABORT_ERR") return `No answer came within ${TIMEOUT_MS / SECOND_MS} seconds.`;
  if (message.includes("is not allowed"))
    return "The address is private, and private addresses are not allowed in the settings.";
  return `The address could not be reached (${code ?? "no reason given"}).`;
}

/**
 * The agent checks the address that it is about to connect to, so a name cannot pass a check and
 * then point elsewhere.
 */
export function postEvent(
  clock: Clock,
  { url, allowPrivate, headers, body }: Post,
): Promise<Outcome> {
  const timeout = new AbortController();
  const cancelTimeout = clock.after(TIMEOUT_MS, () => timeout.abort());
  return new Promise<number>((resolve, reject) => {
    const { href, protocol } = new URL(url);
    const agent = filteringAgent(href, { allowPrivateIPAddress: allowPrivate });
    const send = protocol === "https:" ? httpsRequest : httpRequest;
    send(href, { method: "POST", agent, headers, signal: timeout.signal }, (response) => {
      resolve(response.statusCode ?? 0);
      // Never read: it could be endless, or a private server's page.
      response.destroy();
    })
      .on("error", reject)
      .end(body);
  })
    .then(judge, (fault) => ({ status: null, error: explain(fault) }))
    .finally(cancelTimeout);
}
