import type { z } from "zod";
import { ok } from "@/lib/domain/result";

/** Messages by the path of their field, joined by dots. */
export type FieldErrors = Record<string, string>;

export type Checked<T> = { ok: true; value: T } | { ok: false; errors: FieldErrors };

function plainWords(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "invalid_type")
    return issue.expected === "int" ? "must be a whole number" : "must be a number, in digits";
  if (issue.code === "too_big")
    return `must be at most ${issue.maximum.toLocaleString("en")}${issue.origin === "array" ? " items" : ""}`;
  if (issue.code === "too_small")
    return `must be ${issue.inclusive ? "at least" : "above"} ${issue.minimum.toLocaleString("en")}`;
  return undefined;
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
    errors[field] ??= `${subject} ${message.replace("a decimal string", "an amount")}.`;
  }
  return { ok: false, errors };
}

/** Waits for the errors to be drawn, then takes the keyboard to the first. */
export function focusFirstError(form: HTMLFormElement): void {
  requestAnimationFrame(() => form.querySelector<HTMLElement>("[aria-invalid=true]")?.focus());
}
