import { createHmac, timingSafeEqual } from "node:crypto";
import { z } from "zod";
import { SECOND_MS } from "@/lib/domain/clock";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import type { ProviderEvent } from "../payouts";
import type { ShopifyOptions } from "./token";

const PROXY_AGE_MS = 90 * SECOND_MS;
const PROXY_PARAMETERS = ["logged_in_customer_id", "path_prefix", "shop", "timestamp"];

const NO_SECRET = refuse(
  "malformed",
  "webhooks_off",
  "This desk has no SHOPIFY_CLIENT_SECRET, so it cannot check a signature.",
);

function badSignature(message: string): Refusal {
  return refuse("unauthenticated", "bad_signature", message);
}

function isSigned(
  secret: string,
  message: Buffer | string,
  signature: string | null,
  encoding: "base64" | "hex",
): boolean {
  const expected = Buffer.from(createHmac("sha256", secret).update(message).digest(encoding));
  const given = Buffer.from(signature ?? "");
  return given.length === expected.length && timingSafeEqual(given, expected);
}

const number = z.coerce
  .string()
  .regex(/^\d{1,20}$/)
  .optional()
  .catch(undefined);

const payload = z.object({
  id: number,
  admin_graphql_api_id: z.string().optional().catch(undefined),
  order_id: number,
  order: z.object({ id: number }).optional().catch(undefined),
});

function orderNamedIn(event: z.output<typeof payload>, topic: string): string[] {
  if (/^gid:\/\/shopify\/Order\/\d{1,20}$/.test(event.admin_graphql_api_id ?? ""))
    return [event.admin_graphql_api_id ?? ""];
  const id = topic.startsWith("orders/") ? event.id : (event.order_id ?? event.order?.id);
  return id ? [`gid://shopify/Order/${id}`] : [];
}

export function readEvent(
  { shop, clientSecret }: ShopifyOptions,
  body: Buffer,
  headers: Headers,
): Result<ProviderEvent> {
  if (!clientSecret) return NO_SECRET;
  const signature = headers.get("x-shopify-hmac-sha256");
  if (!isSigned(clientSecret, body, signature, "base64"))
    return badSignature(
      "The X-Shopify-Hmac-Sha256 header is missing, or was not made with SHOPIFY_CLIENT_SECRET.",
    );
  // One app's secret signs for every shop that it is installed on.
  if ((headers.get("x-shopify-shop-domain") ?? shop).toLowerCase() !== shop)
    return refuse("forbidden", "other_shop", "The event is for a shop other than SHOPIFY_SHOP.");
  try {
    const event = payload.parse(JSON.parse(body.toString()));
    const id = headers.get("x-shopify-webhook-id") ?? headers.get("x-shopify-event-id");
    return ok({
      id: (id ?? signature ?? "").slice(0, 200),
      providerReference: null,
      paymentReferences: orderNamedIn(event, headers.get("x-shopify-topic") ?? ""),
    });
  } catch {
    return refuse("malformed", "invalid_event", "The body is not a Shopify event.");
  }
}

/** The id of the customer whom a request through the app proxy names. */
export function readVisitor(
  { shop, clientSecret }: ShopifyOptions,
  query: URLSearchParams,
  now: Date,
): Result<string> {
  if (!clientSecret) return NO_SECRET;
  const signed = [...new Set(query.keys())]
    .filter((name) => name !== "signature")
    .map((name) => `${name}=${query.getAll(name).join()}`)
    .sort()
    .join("");
  // The signed text has no separators, so a parameter of the visitor's own could pose as another.
  const isOnce = (name: string): boolean =>
    query.getAll(name).length === 1 && signed.split(`${name}=`).length === 2;
  if (!PROXY_PARAMETERS.every(isOnce))
    return badSignature("The request must have Shopify's own parameters, once each.");
  if (!isSigned(clientSecret, signed, query.get("signature"), "hex"))
    return badSignature("The signature was not made with SHOPIFY_CLIENT_SECRET.");
  if (query.get("shop") !== shop)
    return refuse("forbidden", "other_shop", "The request is for a shop other than SHOPIFY_SHOP.");
  if (!(Math.abs(+now - Number(query.get("timestamp")) * SECOND_MS) <= PROXY_AGE_MS))
    return badSignature("The signature is over 90 seconds old.");
  const id = query.get("logged_in_customer_id") ?? "";
  return /^\d+$/.test(id)
    ? ok(`gid://shopify/Customer/${id}`)
    : refuse("unauthenticated", "signed_out", "Nobody is signed in to the shop.");
}
