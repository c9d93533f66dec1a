import { namesOrder } from "./mentions";
import { type Order, refundableMinor } from "./order";
import { LIVE_STATUSES, type RefundStatus } from "./refund-status";
import { isAmount, type WrittenAmount, writtenAmounts } from "./written-amounts";

interface KnownRefund {
  id: string;
  orderId: string;
  status: RefundStatus;
  amountMinor: bigint;
  currency: string;
}

/** The rows that a reply to one customer is checked against. Refunds are newest first. */
export interface Records {
  orders: Order[];
  refunds: KnownRefund[];
  /** Those that this run made, or found already made. */
  runRefundIds: string[];
  previews: { orderId: string; status: string; refundMinor: bigint | null }[];
  /** The run left something else for staff. */
  staffHaveWork: boolean;
  /** The policy and help pages that the run read. */
  shopText: string;
}

const ABOUT_REFUND = /refund|reimburs|money|\bfunds\b|\bowed?\b|credit|\bback\b|compensat|payout/;
const SENT =
  "issued|processed|sent|completed|paid|transferred|returned|deposited|wired|released|settled|cleared|landed|reversed|put back|gone through|went through|on (?:its|the|their) way";
const TO_STAFF =
  " (?:it |this |your request )?(?:on )?(?:to|for) (?:our |the |a )?(?:support |member of )?(?:staff|team|colleague|review|approval)";
const PAID = new RegExp(
  String.raw`\b(?:refunded|reimbursed|credited)\b|(?<!\byou (?:have |had |already |originally )?|\bamount |\bprice |(?<!for (?:your |the |this )?)\b(?:order|parcel|package|item)s? (?:was|were|ha(?:s|ve) been|is|are) )\b(?:${SENT})\b(?!${TO_STAFF})|\bis (?:now )?(?:complete|done|back (?:in|on))\b|\b(?:was|is|refund) successful|\brefund (?:complete|done)\b|\b(?:is|are) now in your\b`,
);
const APPROVED =
  /\b(?:approved|authori[sz]ed|granted|accepted)\b|\brefund (?:is|was|has been) confirmed|\bshould (?:appear|arrive|reach)\b|\byou(?:'ll| will) (?:get|receive|see|be refunded)\b(?! (?:an? |the |its )(?:e-?mail|update|answer|reply|decision|status))/;
const REQUESTED =
  /\b(?:i|we)(?:'ve| have)? (?:\w+ )?(?:requested|submitted|raised|opened|started|initiated|created|filed|asked)\b|\b(?:has been|was|is) (?:\w+ )?(?:requested|submitted|initiated|created|pending)\b/;
const CHANGED =
  /\b(?:(?:i|we)(?:'ve| have)?|(?:has|have) been|is|was|are) (?:now |successfully )?(cancell?ed|rescheduled|rebooked|moved to)\b/;
const MAILED =
  /\b(?:i|we)(?:'ve| have)? (?:just )?(?:e-?mailed|sent (?:you )?(?:an? |the )?(?:\w+ )?e-?mail)|\be-?mail (?:has been|was) sent/;
const PASSED_ON =
  /\b(?:(?:i|we)(?:'ve| have)|(?:has|have) been) (?:\w+ )?(?:escalated|forwarded|handed|passed)\b/;
const ABOUT_PRICE = /\byou (?:have |had )?(?:paid|asked for)|\bcosts?\b|\bprice|\btotal\b/;

/**
 * What is denied, awaited or a rule in general is no claim. Each is dropped up to the end of its
 * clause.
 */
const NO_CLAIM =
  /(?:\b(?:not|never|nothing|no (?:money|refund|payment)|cannot|once|if|when|after|until|before|unless|whether|to be|(?:may|can|must|could|would|should) be|(?<!your (?:\w+ )?)(?:items|orders|refunds|goods|deliveries|bookings|they) (?:are|get)|an? (?:\w+ )?(?:item|order|delivery|booking) is|^approved refunds)|n't)\b[^,;:—]*?(?=[,;:—]| but | and (?:i|we|your|the|it)\b|$)/g;
const CONDITIONAL = /\b(?:once|if|when|after|until)\b/;
/** A request that is sent is no payment. It is checked as a request. */
const SENT_REQUEST =
  /\b(?:sent|issued)(?= (?:an?|the|your) (?:refund )?request\b)|(?<=\brequest (?:has been|was) )sent\b/g;
/** A shorter rule, such as "Refunded", could be part of any claim. */
const MIN_QUOTED_WORDS = 5;

/**
 * A reply less its word-for-word quotations of the shop's rules, which claim nothing about this
 * customer.
 */
export function withoutRules(reply: string, ruleTexts: string[]): string {
  return ruleTexts
    .map((text) => text.replace(/\.$/, ""))
    .filter((text) => text.split(" ").length >= MIN_QUOTED_WORDS)
    .reduce((rest, text) => rest.replaceAll(text, " ").replaceAll(text.toLowerCase(), " "), reply);
}

function sentencesOf(reply: string): string[] {
  return reply
    .replaceAll("’", "'")
    .replaceAll(/[*_]/g, "")
    .split(/(?<!\bRs\.)(?<=[.!?])\s+|\n+/i);
}

function asserted(sentence: string): string {
  const text = sentence.toLowerCase().replace(SENT_REQUEST, "submitted");
  const kept = text.replace(/(?<=\d),(?=\d)/g, "").replace(NO_CLAIM, " ");
  return CONDITIONAL.test(text) ? kept.replace(/(?:\bwill|\bshould|'ll)\b[^,;]*/g, " ") : kept;
}

/**
 * The refunds that a sentence speaks of: by order, else by amount, else this run's, else the
 * latest.
 */
function refundsMeant(
  sentence: string,
  amounts: WrittenAmount[],
  { orders, refunds, runRefundIds }: Records,
): KnownRefund[] {
  const names = namesOrder(sentence);
  const ofOrder = orders.some(({ id }) => names(id))
    ? refunds.filter(({ orderId }) => names(orderId))
    : refunds;
  const ofAmount = ofOrder.filter((refund) =>
    amounts.some((amount) => isAmount(amount, refund.amountMinor, refund.currency)),
  );
  const candidates = ofAmount.length > 0 ? ofAmount : ofOrder;
  const ofRun = candidates.filter(({ id }) => runRefundIds.includes(id));
  return ofRun.length > 0 ? ofRun : candidates.slice(0, 1);
}

function unknownAmount(
  text: string,
  amounts: WrittenAmount[],
  { orders, refunds, previews, runRefundIds, shopText }: Records,
): boolean {
  const ofRefund = (amount: WrittenAmount, among: KnownRefund[]): boolean =>
    among.some((refund) => isAmount(amount, refund.amountMinor, refund.currency));
  const ofOrder = (amount: WrittenAmount, figures: (order: Order) => (bigint | null)[]): boolean =>
    orders.some((order) => figures(order).some((minor) => isAmount(amount, minor, order.currency)));
  const promised = (order: Order): (bigint | null)[] => [
    ...previews.filter(({ orderId }) => orderId === order.id).map(({ refundMinor }) => refundMinor),
    order.refundedElsewhereMinor || null,
  ];
  const prices = (order: Order): bigint[] => [
    ...[
      order.paidMinor,
      order.shippingMinor,
      order.taxMinor,
      order.discountMinor,
      order.refundedElsewhereMinor,
      refundableMinor(order),
    ],
    ...order.lines.flatMap((line) => [line.unitPriceMinor, line.shareMinor]),
  ];
  const quoted = ABOUT_REFUND.test(text)
    ? []
    : writtenAmounts(shopText).map(({ decimal }) => decimal);
  const known = (amount: WrittenAmount): boolean =>
    ofRefund(amount, refunds) ||
    ofOrder(amount, promised) ||
    ofOrder(amount, prices) ||
    quoted.includes(amount.decimal);
  if (!amounts.every(known)) return true;
  // Beside a refund, the order's price must not pass for the refund's amount.
  const names = namesOrder(text);
  const named = refunds.filter(({ orderId }) => names(orderId));
  const ours =
    named.length > 0
      ? named
      : refunds.filter(({ id }) => runRefundIds.length === 0 || runRefundIds.includes(id));
  const aboutOurs =
    runRefundIds.length > 0
      ? ABOUT_REFUND.test(text) || !ABOUT_PRICE.test(text)
      : refunds.length > 0 && /\b(?:your|the) refund/.test(text);
  return (
    amounts.length > 0 &&
    aboutOurs &&
    !amounts.some((amount) => ofRefund(amount, ours) || ofOrder(amount, promised))
  );
}

function untrueOfRefund(
  sentence: string,
  claim: string,
  amounts: WrittenAmount[],
  records: Records,
): string | null {
  if (
    !ABOUT_REFUND.test(sentence.toLowerCase()) &&
    amounts.length === 0 &&
    records.runRefundIds.length === 0
  )
    return null;
  const meant = refundsMeant(sentence, amounts, records);
  const allAre = (statuses: RefundStatus[]): boolean =>
    meant.length > 0 && meant.every(({ status }) => statuses.includes(status));
  const paidElsewhere =
    meant.length === 0 &&
    records.orders.some((order) =>
      amounts.some((amount) =>
        isAmount(amount, order.refundedElsewhereMinor || null, order.currency),
      ),
    );
  if (PAID.test(claim) && !allAre(["paid"]) && !paidElsewhere) return "said that money was paid";
  if (APPROVED.test(claim) && !allAre(["approved", "paying", "unknown", "paid"]))
    return "said that a refund was approved";
  return REQUESTED.test(claim) && !allAre(LIVE_STATUSES) && records.previews.length === 0
    ? "said that a refund was requested"
    : null;
}

function untrueOfOtherWork(
  sentence: string,
  claim: string,
  { orders, previews, refunds, staffHaveWork }: Records,
): string | null {
  const names = namesOrder(sentence);
  const named = orders.filter(({ id }) => names(id));
  const verb = CHANGED.exec(claim)?.[1];
  const changed = (order: Order): boolean =>
    verb?.startsWith("cancel")
      ? order.status === "cancelled"
      : previews.some(({ orderId, status }) => orderId === order.id && status === "done");
  const awaited = named.length === 0 && previews.some(({ status }) => status !== "done");
  if (verb && (awaited || !(named.length > 0 ? named : orders).some(changed)))
    return "said that an order was changed";
  if (MAILED.test(claim)) return "said that an email was sent";
  return PASSED_ON.test(claim) &&
    !staffHaveWork &&
    !refunds.some(({ status }) => status === "pending")
    ? "said that staff had been told"
    : null;
}

/** False when there is nothing to check, so no rows need to be read. */
export function makesClaims(reply: string): boolean {
  const claims = (claim: string): boolean =>
    [PAID, APPROVED, REQUESTED, CHANGED, MAILED, PASSED_ON].some((pattern) => pattern.test(claim));
  return writtenAmounts(reply).length > 0 || sentencesOf(reply).map(asserted).some(claims);
}

/**
 * How the rows contradict a reply, or null. It knows English wording only, and leans towards
 * withholding, since code then writes a true reply. The refund's card is the record either way.
 */
export function contradiction(reply: string, records: Records): string | null {
  for (const sentence of sentencesOf(reply)) {
    const amounts = writtenAmounts(sentence);
    const claim = asserted(sentence);
    if (unknownAmount(sentence.toLowerCase(), amounts, records))
      return "named an amount that the records do not bear out";
    const untrue =
      untrueOfRefund(sentence, claim, amounts, records) ??
      untrueOfOtherWork(sentence, claim, records);
    if (untrue) return `${untrue}, and the records say otherwise`;
  }
  return null;
}
