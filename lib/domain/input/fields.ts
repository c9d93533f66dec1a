import { z } from "zod";
import { maskCardNumbers } from "@/lib/domain/card-numbers";
import { isCurrency } from "@/lib/domain/money";
import { storable } from "@/lib/domain/words";

/**
 * Text that is too long stops here: zod would otherwise go on to every pattern and rewrite after
 * it.
 */
export function text(maxLength: number): z.ZodString {
  return z
    .string()
    .overwrite(storable)
    .trim()
    .min(1, "must not be empty")
    .max(maxLength, { error: `must be at most ${maxLength} characters`, abort: true });
}

/** Free text from a person or a model, with card numbers masked before anything can store it. */
export function freeText(maxLength: number): z.ZodString {
  return text(maxLength).overwrite(maskCardNumbers);
}

export const id = text(200);

/** Other systems, and models, often send an id as a number. */
export const looseId = z.preprocess(
  (value) => (Number.isSafeInteger(value) ? String(value) : value),
  id,
);

export const email = text(254)
  .toLowerCase()
  .regex(/^[^\s@<>(),;:"\\[\]]+@[^\s@<>(),;:"\\[\]]+$/, "must be an email address");

export const currency = z
  .string()
  .trim()
  .toUpperCase()
  .refine(isCurrency, 'must be a currency code, such as "USD"');

/** As "de" or "fr-CA". Shops also write "fr_CA". */
export const locale = text(35)
  .overwrite((tag) => tag.replaceAll("_", "-"))
  .regex(/^[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2}|-\d{3})?$/i, {
    error: 'must be a language, such as "de" or "fr-CA"',
    abort: true,
  })
  .overwrite((tag) => new Intl.Locale(tag).baseName);

const AMOUNT_HINT = 'must be a decimal string, such as "12.50"';

export const decimal = z
  .string(AMOUNT_HINT)
  .trim()
  .regex(/^\d{1,18}(\.\d{1,12})?$/, { error: AMOUNT_HINT, abort: true });

export const dayOrInstant = z
  .union(
    [
      z.iso.datetime({ offset: true }),
      z.iso.datetime({ offset: true, precision: -1 }),
      z.iso.date(),
    ],
    'must be an ISO 8601 time with its offset, such as "2026-12-20T12:00:00Z"',
  )
  .refine((value) => value >= "1970", "must not be before 1970");

export const instant = dayOrInstant.transform((value) => new Date(value));

export const items = z
  .array(z.object({ line_id: looseId, quantity: z.number().positive().max(1_000_000) }))
  .max(500);

/** The query of a list. A cursor is the last id of the page before. */
export const pageQuery = z.object({
  limit: z.coerce.number().int().min(1).max(200).default(50),
  cursor: id.optional(),
});
