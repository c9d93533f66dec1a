const DIGIT_RUN = /(?<![\d#])\d(?:[ .\u00a0-]{0,2}\d){12,}/g;
const MAX_CARD_DIGITS = 19;
const MIN_CARD_DIGITS = 13;

/** As Amazon writes them. No card is grouped so. */
const ORDER_ID = /((?<!\d)\d{3}-\d{7}-\d{7}(?!\d))/;

/**
 * The prefixes that the card schemes issue at each length. One in ten of all numbers passes Luhn's
 * check, and every IMEI does.
 */
const ISSUED: Record<number, RegExp> = {
  13: /^4/,
  14: /^3[0689]/,
  15: /^3[47]/,
  16: /^(?:2[2-7]|[3-6])/,
  17: /^(?:220|6)/,
  18: /^(?:220|50|6)/,
  19: /^(?:220|3[056]|4|5[06-8]|6)/,
};

function passesLuhn(digits: string): boolean {
  const total = [...digits].reverse().reduce((sum, digit, index) => {
    const value = Number(digit) * (index % 2 === 1 ? 2 : 1);
    return sum + (value > 9 ? value - 9 : value);
  }, 0);
  return total % 10 === 0;
}

function isCardNumber(digits: string): boolean {
  return Boolean(ISSUED[digits.length]?.test(digits)) && passesLuhn(digits);
}

/** The card number that begins with the first of these groups, if one does. */
function cardAtStart(groups: RegExpExecArray[]): { digits: string; end: number } | null {
  let digits = "";
  for (const group of groups) {
    // A group that is as long as a card is a whole number, and joins no other.
    const whole = group[0].length >= MIN_CARD_DIGITS;
    if (whole && digits) break;
    digits += group[0];
    if (digits.length > MAX_CARD_DIGITS) break;
    if (isCardNumber(digits)) return { digits, end: group.index + group[0].length };
    if (whole) break;
  }
  return null;
}

/**
 * A run of digit groups may hold more than the card: an expiry date after it, an order number
 * before it.
 */
function maskRun(run: string): string {
  const groups = [...run.matchAll(/\d+/g)];
  let masked = "";
  let copiedTo = 0;
  for (const [position, { index }] of groups.entries()) {
    if (index < copiedTo) continue;
    const card = cardAtStart(groups.slice(position, position + MAX_CARD_DIGITS));
    if (!card) continue;
    masked += `${run.slice(copiedTo, index)}[card ending ${card.digits.slice(-4)}]`;
    copiedTo = card.end;
  }
  return masked + run.slice(copiedTo);
}

export function maskCardNumbers(text: string): string {
  return text
    .split(ORDER_ID)
    .map((part, index) => (index % 2 === 1 ? part : part.replace(DIGIT_RUN, maskRun)))
    .join("");
}
