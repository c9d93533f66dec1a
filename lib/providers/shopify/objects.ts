import { z } from "zod";
import { parseAmount } from "@/lib/domain/money";
import { CallFailed } from "./failures";

// Each selection stands beside the schema that reads its answer.

export const PAGE_INFO = "pageInfo { hasNextPage endCursor }";

export interface Page<T> {
  nodes: T[];
  pageInfo: { hasNextPage: boolean; endCursor?: string | null };
}

export function page<T>(node: z.ZodType<T>): z.ZodType<Page<T>> {
  const pageInfo = z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullish() });
  return z.object({ nodes: z.array(node), pageInfo });
}

const time = z.iso.datetime({ offset: true }).transform((given) => new Date(given));
const maybeText = z.string().nullish();

const MONEY = "{ presentmentMoney { amount } }";
/** What the customer paid in, which is what a refund is made in. */
const money = z
  .object({ presentmentMoney: z.object({ amount: z.string() }) })
  .transform(({ presentmentMoney }) => presentmentMoney.amount);

export function minorOf(amount: string, currency: string): bigint {
  const minor = parseAmount(amount, currency);
  if (minor !== null) return minor;
  throw new CallFailed("refused", `Shopify gives an amount that is not one in ${currency}.`);
}

/** The number at the end of an id such as `gid://shopify/Order/450789469`. */
export function numberOf(id: string): string {
  return id.slice(id.lastIndexOf("/") + 1);
}

export const TRANSACTION = `id kind status gateway errorCode amountSet ${MONEY} parentTransaction { id }`;
export const transaction = z.object({
  id: z.string(),
  kind: z.string(),
  status: z.string(),
  gateway: maybeText,
  errorCode: maybeText,
  amountSet: money,
  parentTransaction: z.object({ id: z.string() }).nullish(),
});

export const refundFields = (transactions: number): string =>
  `id note createdAt totalRefundedSet ${MONEY}
  transactions(first: ${transactions}) { nodes { ${TRANSACTION} } ${PAGE_INFO} }`;
export const refund = z.object({
  id: z.string(),
  note: maybeText,
  createdAt: time.nullish(),
  totalRefundedSet: money,
  transactions: page(transaction),
});

export const refunds = z.object({
  id: z.string(),
  presentmentCurrencyCode: z.string(),
  refunds: z.array(refund),
});

/** The plain lists take no `first`, which would cut them short without a sign. */
const STANDING = `id presentmentCurrencyCode totalRefundedSet ${MONEY} disputes { status }`;
export const PAYMENT = `${STANDING} totalReceivedSet ${MONEY}`;
export const payment = refunds.extend({
  totalReceivedSet: money,
  totalRefundedSet: money,
  disputes: z.array(z.object({ status: z.string() })),
});

/** Only a refund needs the amounts, and in a list each would cost points for every order. */
export const WAYS_PAID = "transactions { kind status manualPaymentGateway }";
export const TENDERS = `transactions { ${TRANSACTION} manualPaymentGateway }`;
const wayPaid = z.object({
  kind: z.string(),
  status: z.string(),
  manualPaymentGateway: z.boolean(),
});
const tenders = z.array(transaction.extend(wayPaid.shape));

export const CHARGES = `taxLines { priceSet ${MONEY} } discountAllocations { allocatedAmountSet ${MONEY} }`;
export const charges = z.object({
  taxLines: z.array(z.object({ priceSet: money })),
  discountAllocations: z.array(z.object({ allocatedAmountSet: money })),
});

export const LINE = `id name sku quantity refundableQuantity originalUnitPriceSet ${MONEY} ${CHARGES}`;
export const line = charges.extend({
  id: z.string(),
  name: z.string(),
  sku: maybeText,
  quantity: z.number(),
  refundableQuantity: z.number(),
  originalUnitPriceSet: money,
});

export const REFUND_LINE = `quantity lineItem { id } subtotalSet ${MONEY} totalTaxSet ${MONEY}`;
export const refundLine = z.object({
  quantity: z.number(),
  lineItem: z.object({ id: z.string() }),
  subtotalSet: money,
  totalTaxSet: money,
});

export const CUSTOMER = "displayName defaultEmailAddress { emailAddress }";
export const customer = z.object({
  displayName: maybeText,
  defaultEmailAddress: z.object({ emailAddress: z.string() }).nullish(),
});

export interface Sizes {
  lines: number;
  shipping: number;
  transactions: number;
  refundLines: number;
}

export const orderFields = (sizes: Sizes): string => `${STANDING}
  name createdAt processedAt updatedAt cancelledAt test email note customerLocale taxesIncluded
  currencyCode displayFulfillmentStatus customer { ${CUSTOMER} }
  totalReceivedSet { presentmentMoney { amount } shopMoney { amount } }
  totalShippingPriceSet ${MONEY}
  shippingAddress { countryCodeV2 zip } billingAddress { countryCodeV2 zip }
  fulfillments { status displayStatus createdAt deliveredAt estimatedDeliveryAt
    trackingInfo { company number url } }
  lineItems(first: ${sizes.lines}) { nodes { ${LINE} } ${PAGE_INFO} }
  shippingLines(first: ${sizes.shipping}) { nodes { ${CHARGES} } ${PAGE_INFO} }
  refunds { ${refundFields(sizes.transactions)}
    refundLineItems(first: ${sizes.refundLines}) { nodes { ${REFUND_LINE} } ${PAGE_INFO} } }`;

const address = z.object({ countryCodeV2: maybeText, zip: maybeText }).nullish();

const fulfilment = z.object({
  status: z.string(),
  displayStatus: maybeText,
  createdAt: time,
  deliveredAt: time.nullish(),
  estimatedDeliveryAt: time.nullish(),
  trackingInfo: z.array(z.object({ company: maybeText, number: maybeText, url: maybeText })),
});

const orderBody = payment.extend({
  transactions: z.array(wayPaid),
  name: z.string(),
  createdAt: time,
  processedAt: time.nullish(),
  updatedAt: time,
  cancelledAt: time.nullish(),
  test: z.boolean(),
  email: maybeText,
  note: maybeText,
  customerLocale: maybeText,
  taxesIncluded: z.boolean(),
  currencyCode: z.string(),
  displayFulfillmentStatus: z.string(),
  customer: customer.nullish(),
  totalShippingPriceSet: money,
  shippingAddress: address,
  billingAddress: address,
  fulfillments: z.array(fulfilment),
  lineItems: page(line),
  shippingLines: page(charges),
  refunds: z.array(refund.extend({ refundLineItems: page(refundLine) })),
});

const amountOnly = z.object({ amount: z.string() });

export const order = orderBody.extend({
  totalReceivedSet: z.object({ presentmentMoney: amountOnly, shopMoney: amountOnly }),
});
export const orderWithTenders = order.extend({ transactions: tenders });

export const userErrors = z.array(z.object({ message: z.string() }));

export type Transaction = z.output<typeof transaction>;
export type RefundNode = z.output<typeof refund>;
export type RefundsNode = z.output<typeof refunds>;
export type PaymentNode = z.output<typeof payment>;
export type Charges = z.output<typeof charges>;
export type LineNode = z.output<typeof line>;
export type OrderNode = z.output<typeof order>;
export type OrderWithTenders = z.output<typeof orderWithTenders>;
