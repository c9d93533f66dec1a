import { z } from "zod";
import type { PayoutRequest, ProviderRefund } from "../payouts";
import { isFormerCredit } from "../payouts";
import { type AdminApi, quoted } from "./client";
import { beforeWriting, CallFailed } from "./failures";
import { type RefundsNode, refund, refundFields, userErrors } from "./objects";
import type { Form } from "./payments";
import { refundIdIn, refundsOf, toProviderRefund } from "./payments";
import { NO_SUCH_ORDER, readOrder, readPayment } from "./read";
import { refundInput } from "./refund-input";
import { readScopes } from "./set-up";

const REFUND_CREATE = `mutation Refund($input: RefundInput!, $key: String!) {
  refundCreate(input: $input) @idempotent(key: $key) {
    refund { ${refundFields(7)} } userErrors { field message } } }`;

const created = z.object({ refundCreate: z.object({ refund: refund.nullish(), userErrors }) });

/** This mutation's errors have no codes, so only their words tell of another call with the key. */
const ABOUT_ANOTHER_CALL = /idempoten|progress|concurrent|being processed|processing|try again/i;

/** Where the order was sent from, or else the shop's first location. */
async function restockLocation(api: AdminApi, orderId: string): Promise<string | null> {
  if (!(await readScopes(api)).includes("read_locations")) return null;
  const place = z.object({ id: z.string() });
  const { order, locations } = await api.ask(
    `query Restock($id: ID!) {
      order(id: $id) { fulfillments { location { id } } } locations(first: 1) { nodes { id } } }`,
    { id: orderId },
    z.object({
      order: z.object({ fulfillments: z.array(z.object({ location: place.nullish() })) }),
      locations: z.object({ nodes: z.array(place) }),
    }),
  );
  const sentFrom = order.fulfillments.find(({ location }) => location)?.location;
  return (sentFrom ?? locations.nodes[0])?.id ?? null;
}

function alreadyMade(
  order: RefundsNode,
  { refundId, key }: PayoutRequest,
): ProviderRefund | undefined {
  const own = refundsOf(order).filter(
    (one) => one.refundId === refundId && !isFormerCredit(one, key),
  );
  return own.findLast(({ status }) => status !== "failed") ?? own[0];
}

/** An error does not prove that nothing was paid, so the order is read again. */
async function afterErrors(
  api: AdminApi,
  request: PayoutRequest,
  words: string,
): Promise<ProviderRefund> {
  const order = await readPayment(api, request.paymentReference).catch((error) => {
    throw error instanceof CallFailed ? new CallFailed("uncertain", error.message) : error;
  });
  const made = alreadyMade(order, request);
  if (made) return made;
  if (words && !ABOUT_ANOTHER_CALL.test(words))
    throw new CallFailed("refused", `Shopify refused: ${words}`);
  throw new CallFailed("uncertain", `Shopify has not said that it paid. ${words}`.trim());
}

export async function sendRefund(
  api: AdminApi,
  request: PayoutRequest,
  form: Form,
): Promise<ProviderRefund> {
  const { paymentReference, refundId, key, lines } = request;
  const order = await beforeWriting(readOrder(api, paymentReference));
  if (!order) throw new CallFailed("refused", NO_SUCH_ORDER);
  const earlier = alreadyMade(order, request);
  if (earlier) return earlier;
  if (order.refunds.some((one) => refundIdIn(one) === refundId && !toProviderRefund(order, one)))
    throw new CallFailed("uncertain", "Shopify has this refund, but shows no money in it.");
  const restocks = lines.some(({ restockMilli }) => restockMilli);
  const locationId = restocks ? await beforeWriting(restockLocation(api, order.id)) : null;
  const input = refundInput(order, request, { form, locationId });
  const { refundCreate: answer } = await api.ask(REFUND_CREATE, { input, key }, created);
  const isWhole = answer.refund && !answer.refund.transactions.pageInfo.hasNextPage;
  const made = isWhole && answer.refund && toProviderRefund(order, answer.refund);
  return made || afterErrors(api, request, quoted(answer.userErrors));
}
