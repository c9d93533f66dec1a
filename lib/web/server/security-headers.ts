import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Config } from "@/lib/domain/config";

export interface HeaderRules {
  config: Config;
  /** React's development build needs `eval`. */
  dev?: boolean;
  /** The origins that may frame this answer. */
  framedBy?: string[];
}

// An origin may hold characters that would end a directive, or a `*` that would match other sites.
const PLAIN_ORIGIN = /^https?:\/\/[\w.:[\]-]+$/;

export function pathOf({ url = "/" }: IncomingMessage): string {
  return url.split("?", 1)[0] ?? "/";
}

function pageSources(dev: boolean): string {
  return [
    "default-src 'self'",
    `script-src 'self' 'nonce-${randomUUID()}'${dev ? " 'unsafe-eval'" : ""}`,
    // Charts and dialogs place themselves with style attributes.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "object-src 'none'",
    "form-action 'self'",
  ].join("; ");
}

export function setSecurityHeaders(
  request: IncomingMessage,
  response: ServerResponse,
  { config, dev = false, framedBy = [] }: HeaderRules,
): void {
  const path = pathOf(request);
  const ancestors = framedBy.filter((origin) => PLAIN_ORIGIN.test(origin)).join(" ");
  const sources = path.startsWith("/api/") ? "default-src 'none'" : pageSources(dev);
  const policy = `${sources}; base-uri 'none'; frame-ancestors ${ancestors || "'none'"}`;
  // Next takes the nonce for its scripts from the request.
  request.headers["content-security-policy"] = policy;
  response.setHeader("content-security-policy", policy);
  response.setHeader("x-content-type-options", "nosniff");
  response.setHeader("referrer-policy", "same-origin");
  if (!ancestors) response.setHeader("x-frame-options", "DENY");
  if (config.PUBLIC_URL.startsWith("https:"))
    response.setHeader("strict-transport-security", "max-age=31536000");
  if (path === "/widget.js")
    response
      .setHeader("cross-origin-resource-policy", "cross-origin")
      .setHeader("access-control-allow-origin", "*");
}
