import {
  type DocumentNode,
  executeSync,
  GraphQLError,
  type GraphQLResolveInfo,
  getOperationAST,
  parse,
  validate,
  valueFromASTUntyped,
} from "graphql";
import { DAY_MS, later } from "@/lib/domain/clock";
import { API_VERSION } from "@/lib/providers/shopify/client";
import { SCOPES } from "@/lib/providers/shopify/scopes";
import { actualCost, type Pricing, requestedCost } from "./cost";
import { checkedSize, connection, orderNode, type Paging, refundNode, WAREHOUSE } from "./nodes";
import { objection, partsOf, type RefundInput } from "./refund-rules";
import { adminSchema } from "./schema";
import { CLIENT_ID, CLIENT_SECRET, Store, type StoreOrder, type StoreRefund } from "./store";

export interface ShopifyCall {
  path: string;
  token: string | null;
  body: string;
}

/** Null for a connection that is cut. */
export type ShopifyReply = { status: number; body: object } | null;

export type ShopifyFault =
  | "lose_request"
  | "503"
  | "429"
  | "throttled"
  | "lose_reply"
  | "error_after_acting"
  | "user_error_after_acting"
  | "stall"
  | "refuse"
  | "pending";

const TOKEN_SECONDS = 86_399;
const MOST_QUERY_COST = 1000;
const MOST_OBJECTS_PAGED = 25_000;
const DAYS_IN_REACH = 60;

const documents = new Map<string, DocumentNode>();

/** Throws, as a query that Shopify's schema rejects is a fault of the desk's and no answer. */
function checked(query: string): DocumentNode {
  const known = documents.get(query);
  if (known) return known;
  const document = parse(query);
  const [error] = validate(adminSchema(), document);
  if (error) throw error;
  documents.set(query, document);
  return document;
}

const failing = (code: string, message: string, more = {}): object => ({
  errors: [{ message, extensions: { code, ...more } }],
});

const userError = (message: string): object => ({ refund: null, userErrors: [{ message }] });

/** Shopify's Admin API over a store. Every query is run against Shopify's published schema. */
export class ShopifyStandIn extends Store {
  scopes = SCOPES.map(({ scope }) => scope);
  storefront = "https://kettles.example";
  /** With none, the bucket is always full. */
  pointsPerSecond: number | null = null;
  pricing: Pricing = "logarithmic";
  pointsSpent = 0;
  /** Each token with its end. */
  readonly tokens = new Map<string, Date>();
  readonly subscriptions: { topic: string; uri: string }[] = [];
  /** The name of each query that came with a good token. */
  readonly calls: string[] = [];
  /** Refunds that stalled and cancellations that have started. Call one to finish it. */
  readonly unfinished: (() => void)[] = [];
  throttled = 0;
  /** Asked of each query, by its name. */
  fault: (name: string) => ShopifyFault | undefined = () => undefined;
  private readonly keys = new Map<string, { input: string; until: Date; refund?: StoreRefund }>();
  private readonly jobs = new Map<string, { status: string; errors: object[] }>();
  private bucket = { points: Infinity, atMs: 0 };
  private granted = 0;

  /** The next queries of this name meet these faults, in turn. */
  failNext(name: string, ...faults: ShopifyFault[]): void {
    this.fault = (called) => (called === name ? faults.shift() : undefined);
  }

  count(name: string): number {
    return this.calls.filter((called) => called === name).length;
  }

  answer({ path, token, body }: ShopifyCall): ShopifyReply {
    if (path === "/admin/oauth/access_token") return this.grant(new URLSearchParams(body));
    if (path !== `/admin/api/${API_VERSION}/graphql.json`) return { status: 404, body: {} };
    if ((this.tokens.get(token ?? "") ?? 0) <= this.clock.now())
      return { status: 401, body: { errors: "[API] Invalid API key or access token" } };
    const { query, variables = {} } = JSON.parse(body);
    const document = checked(query);
    const name = getOperationAST(document)?.name?.value ?? "";
    const fault = this.fault(name);
    if (fault === "lose_request") return null;
    if (fault === "503" || fault === "429") return { status: Number(fault), body: {} };
    if (fault === "throttled") return { status: 200, body: failing("THROTTLED", "Throttled") };
    const reply = { status: 200, body: this.run(name, document, variables, fault) };
    if (fault === "error_after_acting")
      return { status: 200, body: failing("INTERNAL_SERVER_ERROR", "Internal error.") };
    return fault === "lose_reply" || fault === "stall" ? null : reply;
  }

  private grant(form: URLSearchParams): ShopifyReply {
    const isRight =
      form.get("grant_type") === "client_credentials" &&
      form.get("client_id") === CLIENT_ID &&
      form.get("client_secret") === CLIENT_SECRET;
    if (!isRight) return { status: 400, body: { error: `invalid_client: ${form}` } };
    const access_token = `shpat_stand_in_${++this.granted}`;
    this.tokens.set(access_token, later(this.clock.now(), TOKEN_SECONDS * 1000));
    return { status: 200, body: { access_token, expires_in: TOKEN_SECONDS } };
  }

  private run(
    name: string,
    document: DocumentNode,
    variableValues: Record<string, unknown>,
    fault?: ShopifyFault,
  ): object {
    const operation = getOperationAST(document);
    if (!operation) throw new Error("The query has no operation.");
    const cost = requestedCost(operation, variableValues, this.pricing);
    if (cost > MOST_QUERY_COST)
      return failing("MAX_COST_EXCEEDED", "Too costly.", { cost, maxCost: MOST_QUERY_COST });
    const restoreRate = this.pointsPerSecond ?? 1_000_000;
    const maximumAvailable = restoreRate * 20;
    const atMs = +this.clock.now();
    const refilled = this.bucket.points + ((atMs - this.bucket.atMs) / 1000) * restoreRate;
    this.bucket = { points: Math.min(refilled, maximumAvailable), atMs };
    const extensions = (): object => {
      const currentlyAvailable = Math.floor(this.bucket.points);
      const throttleStatus = { maximumAvailable, currentlyAvailable, restoreRate };
      return { cost: { requestedQueryCost: cost, throttleStatus } };
    };
    if (cost > this.bucket.points) {
      this.throttled++;
      return { ...failing("THROTTLED", "Throttled"), extensions: extensions() };
    }
    this.calls.push(name);
    const rootValue = this.root(fault);
    const result = executeSync({ schema: adminSchema(), document, variableValues, rootValue });
    const mistake = result.errors?.find((error) => !error.extensions.code);
    if (mistake) throw mistake;
    const spent = actualCost(operation, result.data, this.pricing);
    this.bucket.points -= spent;
    this.pointsSpent += spent;
    return { ...result, extensions: extensions() };
  }

  private needs(scope: string): void {
    if (this.scopes.includes(scope)) return;
    const extensions = { code: "ACCESS_DENIED" };
    throw new GraphQLError(`Access denied. Required access: \`${scope}\`.`, { extensions });
  }

  private isInReach({ createdAt }: StoreOrder): boolean {
    const oldest = later(this.clock.now(), -DAYS_IN_REACH * DAY_MS);
    return this.scopes.includes("read_all_orders") || createdAt > oldest;
  }

  private find(id: string): StoreOrder | undefined {
    this.needs("read_orders");
    const order = this.orders.get(id);
    return order && this.isInReach(order) ? order : undefined;
  }

  private root(fault?: ShopifyFault): object {
    return {
      shop: { primaryDomain: { url: this.storefront } },
      currentAppInstallation: { accessScopes: this.scopes.map((handle) => ({ handle })) },
      webhookSubscriptions: connection(this.subscriptions, (one) => one),
      locations: (paging: Paging) => {
        this.needs("read_locations");
        return connection([{ id: WAREHOUSE }], (one) => one)(paging);
      },
      customer: ({ id }: { id: string }) => {
        this.needs("read_customers");
        const { email: emailAddress, verified } = this.customers.get(id) ?? {};
        const found = { displayName: "", defaultEmailAddress: { emailAddress } };
        return emailAddress ? { ...found, verifiedEmail: verified } : null;
      },
      order: ({ id }: { id: string }) => {
        const order = this.find(id);
        return order ? orderNode(this, order) : null;
      },
      orders: (asked: Parameters<ShopifyStandIn["list"]>[0]) => this.list(asked),
      refund: ({ id }: { id: string }) => {
        for (const order of this.orders.values())
          for (const refund of order.refunds)
            if (refund.id === id && this.find(order.id)) return refundNode(this, order, refund);
        return null;
      },
      node: ({ id }: { id: string }) => this.jobNode(id),
      webhookSubscriptionCreate: (asked: {
        topic: string;
        webhookSubscription: { uri: string };
      }) => {
        this.subscriptions.push({ topic: asked.topic, uri: asked.webhookSubscription.uri });
        return { userErrors: [] };
      },
      refundCreate: ({ input }: { input: RefundInput }, _: unknown, info: GraphQLResolveInfo) =>
        this.refundCreate(input, info, fault),
      orderCancel: (asked: { orderId: string; refundMethod?: object }) => this.cancel(asked, fault),
    };
  }

  /** A cursor names the last order's place in the sort, and how many orders came before it. */
  private list(asked: Paging & { query: string; sortKey: string; reverse?: boolean }): object {
    this.needs("read_orders");
    const since = Date.parse(/^updated_at:>='(.+)'$/.exec(asked.query)?.[1] ?? "");
    if (Number.isNaN(since) || asked.sortKey !== "UPDATED_AT")
      throw new GraphQLError("The stand-in lists orders only by when they changed.");
    const size = checkedSize(asked);
    const [atMs, lastId, passed] = JSON.parse(asked.after ?? "[null, null, 0]");
    if (passed + size > MOST_OBJECTS_PAGED)
      throw new GraphQLError("Paging stops at 25,000 objects.", { extensions: { code: "PAGING" } });
    type Place = Pick<StoreOrder, "id" | "updatedAt">;
    const compare = (a: Place, b: Place): number =>
      (+a.updatedAt - +b.updatedAt || Number(a.id > b.id) - Number(a.id < b.id)) *
      (asked.reverse ? -1 : 1);
    const place = lastId && { id: lastId, updatedAt: new Date(atMs) };
    const rest = [...this.orders.values()]
      .filter((order) => +order.updatedAt >= since && this.isInReach(order))
      .filter((order) => !place || compare(order, place) > 0)
      .sort(compare);
    const page = rest.slice(0, size);
    const last = page.at(-1);
    const endCursor = last && JSON.stringify([+last.updatedAt, last.id, passed + page.length]);
    const pageInfo = { hasNextPage: rest.length > size, endCursor };
    return { nodes: page.map((order) => orderNode(this, order)), pageInfo };
  }

  private refundCreate(input: RefundInput, info: GraphQLResolveInfo, fault?: ShopifyFault): object {
    this.needs("write_orders");
    const directive = info.fieldNodes[0]?.directives?.find(
      ({ name }) => name.value === "idempotent",
    );
    const given = directive?.arguments?.[0]?.value;
    if (!given) throw new GraphQLError("refundCreate needs @idempotent.");
    const key = String(valueFromASTUntyped(given, info.variableValues));
    const order = this.find(input.orderId);
    if (!order) return userError("Order does not exist.");
    const made = (refund?: StoreRefund): object =>
      refund
        ? { refund: refundNode(this, order, refund), userErrors: [] }
        : userError("This request is currently in progress, please try again.");
    const earlier = this.keys.get(key);
    if (earlier && earlier.until > this.clock.now())
      return earlier.input === JSON.stringify(input)
        ? made(earlier.refund)
        : userError("The same idempotency key cannot be used with different parameters.");
    const why = fault === "refuse" ? "The gateway declined it." : objection(this, order, input);
    if (why) return userError(why);
    const stored: NonNullable<typeof earlier> = {
      input: JSON.stringify(input),
      until: later(this.clock.now(), DAY_MS),
    };
    this.keys.set(key, stored);
    const act = (): void => {
      if (objection(this, order, input)) return;
      const status = fault === "pending" ? "PENDING" : "SUCCESS";
      stored.refund = this.addRefund(
        order,
        partsOf(order, input).map((part) => ({ ...part, status })),
        { note: input.note, lines: input.refundLineItems ?? [], withShipping: !!input.shipping },
      );
    };
    if (fault === "stall") this.unfinished.push(act);
    else act();
    return fault === "user_error_after_acting"
      ? userError("Something went wrong.")
      : made(stored.refund);
  }

  private jobNode(id: string): object | null {
    const job = this.jobs.get(id);
    return job ? { __typename: "OrderCancelJobResult", id, ...job } : null;
  }

  private cancel(asked: { orderId: string; refundMethod?: object }, fault?: ShopifyFault): object {
    this.needs("write_orders");
    if (asked.refundMethod) throw new GraphQLError("The stand-in pays nothing when it cancels.");
    const order = this.find(asked.orderId);
    if (!order || order.cancelledAt || fault === "refuse")
      return { jobResult: null, orderCancelUserErrors: [{ message: "It cannot be cancelled." }] };
    const id = this.newId("OrderCancelJobResult");
    this.jobs.set(id, { status: "STARTED", errors: [] });
    this.unfinished.push(() => {
      if (order.parcels.length > 0 || order.cancelledAt) {
        this.jobs.set(id, { status: "FAILED", errors: [{ message: "It has been fulfilled." }] });
        return;
      }
      this.jobs.set(id, { status: "SUCCEEDED", errors: [] });
      const lines = order.lines.map((line) => ({
        lineItemId: line.id,
        quantity: this.refundableUnits(order, line),
        restockType: "CANCEL",
      }));
      this.addRefund(order, [], { lines });
      this.change(order, { cancelledAt: this.now() });
    });
    return { jobResult: this.jobNode(id), orderCancelUserErrors: [] };
  }
}
