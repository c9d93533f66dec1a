import { isSpellingOf } from "@/lib/domain/mentions";
import { SAMPLE_EMAIL } from "./scenario";

export interface PersonalDetails {
  email: string;
  name: string | null;
  orderIds: string[];
  /** Of payments and refunds. */
  references: string[];
  /** The names of what they bought. */
  goods: string[];
}

export interface Anonymiser {
  orderId(id: string): string;
  text(text: string): string;
  /** Parts of the name that `text` has left in, as they may be ordinary words there. */
  wordsLeft(): string[];
}

const FIRST_ORDER_NUMBER = 7001;
/** A shorter id identifies nobody, and in a sentence may be a quantity or a size. So it stays. */
const MIN_ID_LENGTH = 3;

/** Names that a message about an order may well use as words. */
const ALSO_WORDS =
  "april may june august summer winter will bill mark rose chase page price cash day long short small little good best new black white brown green grey gray an do he so to de la le van von";

/** After one of these, a word that is also the customer's name is their name. */
const INTRODUCED = String.raw`(?<=\b(?:i am|i['’]m|this is|name is|mrs?|ms|miss|dr|regards|thanks|sincerely)[.,]?\s{1,3})`;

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
    ? String.raw`(?<![\p{sc=Latn}\d])(?:${longestFirst.join("|")})(?![\p{sc=Latn}\d]|[.,]\d)`
    : "(?!)";
}

function isShort(id: string): boolean {
  return id.replace(/^#/, "").length < MIN_ID_LENGTH;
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
export function anonymiser(person: PersonalDetails): Anonymiser {
  const { email, name, orderIds, references, goods } = person;
  const standIns = new Map<string, string>();
  let nextNumber = FIRST_ORDER_NUMBER;
  const orderId = (id: string): string => {
    if (isShort(id)) return id;
    while (orderIds.some((real) => isSpellingOf(real, String(nextNumber)))) nextNumber += 1;
    if (!standIns.has(id)) standIns.set(id, String(nextNumber++));
    return standIns.get(id) as string;
  };
  const parts = (name ?? "").split(/[\s,]+/).filter((part) => part.length > 1);
  const ordinary = [ALSO_WORDS, ...goods].join(" ");
  const doubtful = parts.filter((part) => new RegExp(literally([part]), "iu").test(ordinary));
  const certain = [name ?? "", ...parts].filter((part) => part && !doubtful.includes(part));
  const left = new Set<string>();
  const kinds = {
    address: EMAIL,
    link: LINK,
    reference: literally(references),
    id: literally(orderIds.filter((id) => !isShort(id))),
    date: DATE,
    phone: PHONE,
    code: CODE,
    person: `${literally(certain)}|${INTRODUCED}${literally(doubtful)}`,
    word: literally(doubtful),
  };
  const alternatives = Object.entries(kinds).map(([kind, pattern]) => `(?<${kind}>${pattern})`);
  const details = new RegExp(alternatives.join("|"), "giu");

  function standIn(found: string, kind: Partial<typeof kinds>): string {
    if (kind.address) return found.toLowerCase() === email ? SAMPLE_EMAIL : "other@example.com";
    if (kind.link) return "https://example.com";
    if (kind.reference) return "[reference]";
    if (kind.person) return "Customer";
    if (kind.word) left.add(found);
    if (kind.word || kind.date || isShort(found) || /[.,]\d+$/.test(found)) return found;
    const own = orderIds.find((id) => isSpellingOf(id, found));
    if (own) return orderId(own);
    if (kind.phone) return "[number]";
    return looksLikeReference(found) ? orderId(found) : found;
  }
  return {
    orderId,
    wordsLeft: () => [...left],
    text: (text) => text.replace(details, (found, ...rest) => standIn(found, rest.at(-1))),
  };
}
