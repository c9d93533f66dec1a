import { isSpellingOf } from "@/lib/domain/mentions";
import { SAMPLE_EMAIL } from "./scenario";

export interface PersonalDetails {
  email: string;
  name: string | null;
  orderIds: string[];
  /** Of payments and refunds. */
  references: string[];
}

export interface Anonymiser {
  orderId(id: string): string;
  text(text: string): string;
}

const FIRST_ORDER_NUMBER = 7001;
/** In a sentence, a shorter bare number is more likely a quantity than an order. */
const MIN_BARE_ID_LENGTH = 3;

const EMAIL = String.raw`[\p{L}\p{N}._%+'-]{1,64}@[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)+`;
const LINK = String.raw`https?:\/\/\S+`;
const DATE = String.raw`\d{4}-\d\d-\d\d(?:T[\d:.]+Z?)?`;
const PHONE = String.raw`(?:\+|\(|\b)\d(?:[ ()-]{0,2}\d){8,14}\b`;
/**
 * Any word with a digit. Decimals are taken with it, so that an amount is not mistaken for an id.
 */
const CODE = String.raw`#?[\p{L}_-]{0,40}\d[\p{L}\p{N}_-]*(?:[.,]\d+)*`;

function literally(texts: string[]): string {
  const longestFirst = texts
    .toSorted((a, b) => b.length - a.length)
    .map((text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  return texts.length > 0
    ? String.raw`(?<![a-z\d])(?:${longestFirst.join("|")})(?![a-z\d]|[.,]\d)`
    : "(?!)";
}

function looksLikeReference(code: string): boolean {
  return (
    !/[.,]/.test(code) &&
    (code.startsWith("#") || code.replace(/\D/g, "").length >= 6 || /^[a-z]+_\w{8,}$/i.test(code))
  );
}

/**
 * Replaces in one pass, so a stand-in is never replaced again. It cannot know a street, or a name
 * that is not on record.
 */
export function anonymiser({ email, name, orderIds, references }: PersonalDetails): Anonymiser {
  const standIns = new Map<string, string>();
  let nextNumber = FIRST_ORDER_NUMBER;
  const orderId = (id: string): string => {
    while (orderIds.some((real) => isSpellingOf(real, String(nextNumber)))) nextNumber += 1;
    if (!standIns.has(id)) standIns.set(id, String(nextNumber++));
    return standIns.get(id) as string;
  };
  const names = name ? [name, ...name.split(/[\s,]+/).filter((part) => part.length > 1)] : [];
  const kinds = {
    address: EMAIL,
    link: LINK,
    reference: literally(references),
    id: literally(orderIds.filter((id) => id.length >= MIN_BARE_ID_LENGTH)),
    date: DATE,
    phone: PHONE,
    code: CODE,
    person: literally(names),
  };
  const alternatives = Object.entries(kinds).map(([kind, pattern]) => `(?<${kind}>${pattern})`);
  const details = new RegExp(alternatives.join("|"), "giu");

  function standIn(found: string, kind: Partial<typeof kinds>): string {
    if (kind.address) return found.toLowerCase() === email ? SAMPLE_EMAIL : "other@example.com";
    if (kind.link) return "https://example.com";
    if (kind.reference) return "[reference]";
    if (kind.person) return "Customer";
    if (kind.date || /[.,]\d+$/.test(found)) return found;
    const own =
      found.length >= MIN_BARE_ID_LENGTH || found.startsWith("#")
        ? orderIds.find((id) => isSpellingOf(id, found))
        : undefined;
    if (own) return orderId(own);
    if (kind.phone) return "[number]";
    return looksLikeReference(found) ? orderId(found) : found;
  }
  return {
    orderId,
    text: (text) => text.replace(details, (found, ...rest) => standIn(found, rest.at(-1))),
  };
}
