import type { z } from "zod";
import { ok, type Result, refuse } from "@/lib/domain/result";

const MAX_ISSUES = 5;

function describe(issue: z.core.$ZodIssue): string {
  const missing = issue.code === "invalid_type" && issue.input === undefined;
  const nested = issue.code === "invalid_key" ? issue.issues[0]?.message : undefined;
  const message = missing ? "is required" : (nested ?? issue.message);
  return issue.path.length > 0 ? `${issue.path.join(".")}: ${message}` : message;
}

/** Turns what zod finds into one refusal that names each field. */
export function parse<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
): Result<z.output<Schema>> {
  const parsed = schema.safeParse(input, { reportInput: true });
  if (parsed.success) return ok(parsed.data);
  return refuse(
    "invalid",
    "invalid_input",
    parsed.error.issues.slice(0, MAX_ISSUES).map(describe).join("; "),
  );
}
