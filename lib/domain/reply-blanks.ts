import type { z } from "zod";

export const BLANKS = ["name", "order", "amount"] as const;

/** What is known for each blank. */
export type Blanks = Partial<Record<(typeof BLANKS)[number], string | null>>;

const BLANK = new RegExp(`\\{(${BLANKS.join("|")})\\}`, "g");

/** A blank with no value stays, for the writer to replace: `withoutBlanks` stops it going out. */
export function fillBlanks(text: string, known: Blanks): string {
  return text.replace(BLANK, (blank, name: keyof Blanks) => known[name] || blank);
}

/** What looks like a blank, but would never be filled. */
export function unknownBlank(text: string): string | undefined {
  return /\{\{.*?\}\}|\{[^{}]*\}|[{}]/.exec(text.replace(BLANK, ""))?.[0];
}

/** For words that a customer will read. */
export function withoutBlanks(words: z.ZodString): z.ZodString {
  return words.superRefine((text, context) => {
    const [blank] = text.match(BLANK) ?? [];
    if (blank) context.addIssue(`still has the blank ${blank}. Replace it with your own words`);
  });
}
