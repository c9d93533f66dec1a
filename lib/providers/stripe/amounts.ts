import { currencyDigits, displayMinor } from "@/lib/domain/money";

// Stripe's units are not ISO 4217's: ISK and UGX go in hundredths that must be whole, and MGA has
// no decimals.
const NO_DECIMALS = "BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF";
const THREE_DECIMALS = "BHD JOD KWD OMR TND";
const TWO_DECIMALS = `AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BMD BND BOB BRL BSD BWP BYN BZD CAD CDF CHF CNY COP
  CRC CVE CZK DKK DOP DZD EGP ETB EUR FJD FKP GBP GEL GIP GMD GTQ GYD HKD HNL HTG HUF IDR ILS INR ISK JMD KES KGS KHR KYD KZT LAK
  LBP LKR LRD LSL MAD MDL MKD MMK MNT MOP MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD PAB PEN PGK PHP PKR PLN QAR RON RSD RUB
  SAR SBD SCR SEK SGD SHP SLE SOS SRD SZL THB TJS TOP TRY TTD TWD TZS UAH UGX USD UYU UZS WST XCD XCG YER ZAR ZMW`;

const STRIPE_DIGITS = new Map(
  Object.entries({ 0: NO_DECIMALS, 2: TWO_DECIMALS, 3: THREE_DECIMALS }).flatMap(
    ([digits, codes]) => codes.split(/\s+/).map((code) => [code, Number(digits)] as const),
  ),
);

function rescale(units: bigint, fromDigits: number, toDigits: number): bigint {
  return (units * 10n ** BigInt(toDigits)) / 10n ** BigInt(fromDigits);
}

/** Only for an amount that `whyStripeCannotPay` passed. */
export function toStripeAmount(amountMinor: bigint, currency: string): number {
  const digits = currencyDigits(currency);
  return Number(rescale(amountMinor, digits, STRIPE_DIGITS.get(currency) ?? digits));
}

export function fromStripeAmount(amount: number, currency: string): bigint {
  const digits = currencyDigits(currency);
  return rescale(BigInt(amount), STRIPE_DIGITS.get(currency) ?? digits, digits);
}

/** An amount is never rounded: what leaves is what was approved, or nothing. */
export function whyStripeCannotPay(amountMinor: bigint, currency: string): string | null {
  const digits = STRIPE_DIGITS.get(currency);
  if (digits === undefined)
    return `The desk does not know how Stripe counts ${currency}, so it sends none.`;
  const amount = toStripeAmount(amountMinor, currency);
  const exact = Number.isSafeInteger(amount) && fromStripeAmount(amount, currency) === amountMinor;
  if (exact && (digits < 3 || amount % 10 === 0)) return null;
  return `Stripe cannot pay exactly ${displayMinor(amountMinor, currency)}. Request it again, and approve it rounded down.`;
}
