const DIGIT_RUN = /(?<![\d#])\d(?:[ .\u00a0-]{0,2}\d){12,}/g;
const MAX_CARD_DIGITS = 19;

function passesLuhn(digits: string): boolean {
  const total = [...digits].reverse().reduce((sum, digit, index) => {
    const value = Number(digit) * (index % 2 === 1 ? 2 : 1);
    return sum + (value > 9 ? value - 9 : value);
  }, 0);
  return total % 10 === 0;
}

function isCardNumber(digits: string): boolean {
  // Only Visa has issued 13 digits, which is also the length of a Shopify order id.
  const shaped = /^(?:4\d{12}|[2-6]\d{13,18})$/.test(digits);
  return shaped && passesLuhn(digits);
}

/** The card number that begins with the first of these groups, if one does. */
function cardAtStart(groups: RegExpExecArray[]): { digits: string; end: number } | null {
  let digits = "";
  for (const group of groups) {
    digits += group[0];
    if (digits.length > MAX_CARD_DIGITS) break;
    if (isCardNumber(digits)) return { digits, end: group.index + group[0].length };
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
  return text.replace(DIGIT_RUN, maskRun);
}
