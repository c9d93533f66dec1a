import { currencyDigits, exampleAmount, formatAmount, parseAmount } from "./money";
import { ok, type Result, refuse } from "./result";

const AMOUNT =
  /^(?<before>\D{0,4}?)\s*(?<digits>[.,]?\d[\d.,'\s]{0,30}?)\s*(?<after>[^\d.,]{0,4})$/u;

function signsOf(currency: string): string[] {
  const signs = (["symbol", "narrowSymbol"] as const).map((currencyDisplay) =>
    new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay })
      .formatToParts(0)
      .find(({ type }) => type === "currency"),
  );
  return ["", currency, ...signs.map((part) => part?.value.toUpperCase() ?? "")];
}

/** The decimal strings that the digits could mean, with a point or a comma as the decimal mark. */
function readings(digits: string): string[] {
  const forms = [
    /^(\d*|[1-9]\d{0,2}(?:[,'\s]\d{2,3})*[,'\s]\d{3})(?:\.(\d+))?$/,
    /^(\d*|[1-9]\d{0,2}(?:[.'\s]\d{3})+)(?:,(\d+))?$/,
  ];
  return forms.flatMap((form) => {
    const [matched, whole = "", fraction] = form.exec(digits) ?? [];
    return matched ? `${whole.replace(/\D/g, "") || "0"}${fraction ? `.${fraction}` : ""}` : [];
  });
}

/**
 * An amount as a person types it into a form, such as "£20" or "20,50", as a decimal string.
 * What could be two amounts is never guessed at. The API takes only the decimal string.
 */
export function readTypedAmount(typed: string, currency: string): Result<string> {
  const wrong = (message: string): Result<string> => refuse("invalid", "invalid_amount", message);
  const example = exampleAmount(currency);
  const { before = "", digits = "", after = "" } = AMOUNT.exec(typed.trim())?.groups ?? {};
  const found = signsOf(currency).includes(`${before}${after}`.trim().toUpperCase())
    ? [...new Set(readings(digits))]
    : [];
  const [first, second] = found.filter((text) => text !== "0" || digits !== "");
  // Yen have no decimals, so the mark in 5,000 is not one.
  const whole = currencyDigits(currency) === 0 ? found.find((text) => !text.includes(".")) : null;
  if (second && !whole)
    return wrong(`That could be ${first} or ${second}. Write it as ${example}.`);
  const minor = first ? parseAmount(whole ?? first, currency) : null;
  if (minor === null) return wrong(`Enter an amount in ${currency}, such as ${example}.`);
  return ok(formatAmount(minor, currency));
}
