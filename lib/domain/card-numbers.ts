const DIGIT_RUN = /(?<![\d#])\d(?:[ .\u00a0-]{0,2}\d){12,}/g;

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

/** A run of digit groups may hold more than the card: an expiry date after it, an order number before it. */
function maskRun(run: string): string {
  const groups = [...run.matchAll(/\d+/g)];
  for (const [start, first] of groups.entries()) {
    let digits = "";
    for (const last of groups.slice(start, start + 19)) {
      digits += last[0];
      if (isCardNumber(digits))
        return `${run.slice(0, first.index)}[card ending ${digits.slice(-4)}]${maskRun(run.slice(last.index + last[0].length))}`;
    }
  }
  return run;
}

export function maskCardNumbers(text: string): string {
  return text.replace(DIGIT_RUN, maskRun);
}
