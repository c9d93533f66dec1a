import { clip } from "@/lib/domain/words";
import { isDoubt, saysNo } from "./cell-text";
import { plain } from "./columns";
import { readDate } from "./dates";
import type { Notes, OrderDoubt } from "./entry";
import { toFigure } from "./numbers";

/** Known to change nothing about what can be refunded, or until when. */
const HARMLESS = new RegExp(
  [
    "^(billing|shipping|card|customer)(name|street|address|company|city|zip|province|country|phone)",
    "(phone|weight|length|width|height|latitude|longitude|birthday|dateofbirth|version)",
    "^(paidat|paidon|paiddate|datepaid|paymentdate|nextpaymentdueat|exportedat|exportdate)$",
    "^(lineitemcompareatprice|compareatprice|rrp|costprice|costofgoods|cogs|profit|margin)$",
    "^(tax\\d+(name|value)|taxrate|vatrate|taxitems|shippingitems|couponitems|feetaxtotal)$",
    "^(cartdiscount|orderdiscount|discountcode|refundable|tags|noteattributes)$",
    "^(paymentmethod|paymentreferences|shippingmethod|acceptsmarketing|vendor|risklevel|source)$",
    "^lineitem(requiresshipping|taxable|fulfillmentstatus)$",
    // What Stripe keeps of a payment, and what that came to in the account's own currency.
    "^(fee|net|taxesonfee|applicationfee|converted.*|refundeddate)$",
    "^(disputedamount|disputedate|disputereason|disputeevidencedue)$",
  ].join("|"),
);
const MONEY_GIVEN_BACK = /refund|reimburs|credited|chargeback|repaid|returned/;
const MONEY = /amount|total|price|cost|fee|tax|vat|discount|paid|charge|credit|balance|deposit/;
const IDENTIFIER = /(?<!pa)id$|(number|no|code|ref|reference|sku|zip|policy|url)$/;
const MAX_CELL_LENGTH = 60;

export function isHarmless(name: string): boolean {
  return HARMLESS.test(plain(name));
}

function looksLike(name: string, cell: string): OrderDoubt["about"] | undefined {
  const words = plain(name);
  if (saysNo(cell) || IDENTIFIER.test(words)) return undefined;
  const figure = cell.length > MAX_CELL_LENGTH ? null : toFigure(cell);
  if (figure && !/[1-9]/.test(figure.digits)) return undefined;
  if (MONEY_GIVEN_BACK.test(words)) return "money";
  if (cell.length > MAX_CELL_LENGTH || !/\d/.test(cell)) return undefined;
  // Many a plain number would pass for a spreadsheet's date.
  const mayBeDate = !/^[\d]+([.,]\d+)?$/.test(cell) || /date|time/.test(words);
  const readable = (["dmy", "mdy"] as const).some(
    (order) => mayBeDate && !isDoubt(readDate(cell, { order, timeZone: "UTC" })),
  );
  if (readable) return "dates";
  const priced = figure && (/\p{Sc}/u.test(cell) || /^[\d ,.]*[.,]\d\d$/.test(figure.digits));
  return priced || (figure && MONEY.test(words)) ? "money" : undefined;
}

/** Leaves an order in doubt over something that was not read, unless the importer waved it off. */
export function noteUnread(
  notes: Notes,
  {
    name,
    cell,
    about = looksLike(name, cell),
  }: { name: string; cell: string; about?: OrderDoubt["about"] },
  ignored: string[] = [],
): void {
  const shown = clip(name, 100);
  notes.unread.add(shown);
  if (
    !about ||
    ignored.some((other) => other === shown || (plain(other) && plain(other) === plain(name)))
  )
    return;
  const example = clip(cell, 40);
  notes.unsure.set(shown, example);
  notes.doubts.set(shown, {
    about,
    text: `The imported file has "${example}" under "${shown}", which was not read.`,
  });
}
