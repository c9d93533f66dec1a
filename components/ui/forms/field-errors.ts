import type { z } from "zod";
import { ok } from "@/lib/domain/result";

/** Messages by the path of their field, joined by dots. */
export type FieldErrors = Record<string, string>;

export type Checked<T> = { ok: true; value: T } | { ok: false; errors: FieldErrors };

function plainWords(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "invalid_type":
      if (issue.expected === "int") return "must be a whole number";
      return issue.expected === "number" ? "must be a number, in digits" : "must be filled in";
    case "too_big":
      return `must be at most ${issue.maximum.toLocaleString("en")}${issue.origin === "array" ? " items" : ""}`;
    case "too_small":
      return `must be ${issue.inclusive ? "at least" : "above"} ${issue.minimum.toLocaleString("en")}`;
    case "invalid_value":
      return "must be one of the choices";
    case "invalid_format":
      return issue.format === "url" ? "must be an address that starts with https://" : undefined;
    default:
      return undefined;
  }
}

/** The API's "must be a decimal string", as a sentence for the person at the form. */
export function fieldSentence(subject: string, message: string): string {
  const words = message
    .replace("a decimal string", "an amount")
    .replace("must not be empty", "must be filled in");
  return `${subject} ${words.replace(/\.$/, "")}.`;
}

/**
 * Checks a form by the schema that the server will use. A fault inside a list goes to the field
 * that holds the list.
 */
export function checkFields<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  fields: string[],
): Checked<z.output<Schema>> {
  const parsed = schema.safeParse(input, { error: plainWords });
  if (parsed.success) return ok(parsed.data);
  const errors: FieldErrors = {};
  for (const issue of parsed.error.issues) {
    const path = issue.path.join(".");
    const field = fields.find((name) => `${path}.`.startsWith(`${name}.`)) ?? path;
    const message = (issue.code === "invalid_key" && issue.issues[0]?.message) || issue.message;
    const inner = path.slice(field.length + 1);
    const subject = /^\d+$/.test(inner) ? `Entry ${Number(inner) + 1}` : inner || "This";
    errors[field] ??= fieldSentence(subject, message);
  }
  return { ok: false, errors };
}
