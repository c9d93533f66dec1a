import { createAdminApiClient } from "@shopify/admin-api-client";
import { z } from "zod";
import { SECOND_MS } from "@/lib/domain/clock";
import { clip, storable } from "@/lib/domain/words";
import { CallFailed, TooCostly } from "./failures";
import { Pace, reportedCost } from "./pace";
import { keepTokens, post, type ShopifyOptions, type Tokens } from "./token";

export const API_VERSION = "2026-10";

const MOST_QUERY_COST = 1000;
const LONGEST_WAIT_MS = 12 * SECOND_MS;
const MOST_TRIES = 5;

const TURNED_AWAY: Record<number, string> = {
  402: "The shop is frozen: Shopify is waiting for its bill to be paid.",
  403: "Shopify denies the app access. Check its scopes, and that it is still installed.",
  404: "Shopify has no such shop: check SHOPIFY_SHOP.",
  423: "Shopify has locked the shop.",
};

const reportedError = z.object({
  message: z.string().default(""),
  path: z.array(z.unknown()).nullish(),
  extensions: z
    .object({ code: z.string(), cost: z.number(), maxCost: z.number() })
    .partial()
    .nullish(),
});

const envelope = z.object({
  data: z.unknown().optional(),
  errors: z.array(reportedError).nullish(),
  extensions: z.object({ cost: reportedCost }).optional().catch(undefined),
});

type Envelope = z.output<typeof envelope>;

/** Each says that nothing ran. */
type Reply = { data: unknown } | "throttled" | "stale_token";

export function quoted(messages: { message: string }[]): string {
  return clip(storable([...new Set(messages.map(({ message }) => message))].join(" ")), 300);
}

function readEnvelope({ data, errors, extensions }: Envelope): Reply {
  const requested = extensions?.cost.requestedQueryCost;
  if (!errors?.length) return { data };
  const withCode = (code: string): z.output<typeof reportedError> | undefined =>
    errors.find((error) => error.extensions?.code === code);
  const tooCostly = withCode("MAX_COST_EXCEEDED")?.extensions;
  const cost = tooCostly?.cost ?? requested;
  const most = Math.min(
    tooCostly?.maxCost ?? MOST_QUERY_COST,
    extensions?.cost.throttleStatus.maximumAvailable ?? Infinity,
  );
  if (!data && cost && cost > most) throw new TooCostly(most / cost);
  if (tooCostly) throw new TooCostly(0.5);
  if (withCode("THROTTLED")) return "throttled";
  const denied = withCode("ACCESS_DENIED");
  if (!denied) throw new CallFailed("uncertain", `Shopify reported an error: ${quoted(errors)}`);
  // A field within a mutation's answer is denied only after the mutation has run.
  const kind = (denied.path?.length ?? 0) > 1 ? "uncertain" : "turned_away";
  throw new CallFailed(kind, `The Shopify app lacks a permission: ${quoted([denied])}`);
}

/** Calls the Admin API. It repeats a call only where Shopify says that nothing ran. */
export class AdminApi {
  /** Shopify serves a retired version as a later one. */
  servedVersion: string | null = null;
  private readonly tokens: Tokens;
  private readonly pace: Pace;

  constructor(private readonly options: ShopifyOptions) {
    this.tokens = keepTokens(options);
    this.pace = new Pace(options.clock);
  }

  async ask<Schema extends z.ZodType>(
    query: string,
    variables: Record<string, unknown>,
    schema: Schema,
  ): Promise<z.output<Schema>> {
    const paceKey = `${variables.first}${query}`;
    let last: Reply | null = null;
    let waitedMs = 0;
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const waitMs = this.pace.waitMs(paceKey) || (last === "throttled" ? SECOND_MS : 0);
      waitedMs += waitMs;
      if (waitedMs > LONGEST_WAIT_MS) break;
      if (waitMs > 0) await new Promise<void>((wake) => this.options.clock.after(waitMs, wake));
      const token = await this.tokens.current();
      const reply = await this.call(token, query, variables, paceKey);
      if (reply === "stale_token" && (!this.tokens.discard(token) || last === "stale_token"))
        throw new CallFailed("turned_away", this.tokens.refusal);
      last = reply;
      if (typeof reply === "string") continue;
      const parsed = schema.safeParse(reply.data);
      if (parsed.success) return parsed.data;
      throw new CallFailed("uncertain", "Shopify's answer could not be read.");
    }
    throw new CallFailed("turned_away", "Shopify asked the desk to slow down.");
  }

  private async call(
    accessToken: string,
    query: string,
    variables: Record<string, unknown>,
    paceKey: string,
  ): Promise<Reply> {
    const client = createAdminApiClient({
      storeDomain: this.options.shop,
      apiVersion: API_VERSION,
      accessToken,
      // It would resend after a network failure, which would hide that a call may have acted.
      retries: 0,
      // Without one, it prints a warning at every call once the version is a year old.
      logger: () => {},
      customFetchApi: (url, init) => post(this.options, new URL(url).pathname, init),
    });
    const unanswered = (): never => {
      throw new CallFailed("uncertain", `No answer came from Shopify at ${this.options.shop}.`);
    };
    const response = await client.fetch(query, { variables }).catch(unanswered);
    const text = await response.text().catch(unanswered);
    const { status, headers } = response;
    if (status === 401) return "stale_token";
    if (status === 429) return "throttled";
    if (TURNED_AWAY[status]) throw new CallFailed("turned_away", TURNED_AWAY[status]);
    if (!response.ok) throw new CallFailed("uncertain", `Shopify answered with error ${status}.`);
    this.servedVersion = headers.get("x-shopify-api-version");
    const answer = parseEnvelope(text);
    if (answer.extensions) this.pace.learn(paceKey, answer.extensions.cost);
    for (const error of answer.errors ?? [])
      error.message = error.message.replaceAll(accessToken, "(the token)");
    return readEnvelope(answer);
  }
}

function parseEnvelope(text: string): Envelope {
  try {
    return envelope.parse(JSON.parse(text));
  } catch {
    throw new CallFailed("uncertain", "Shopify's answer could not be read.");
  }
}
