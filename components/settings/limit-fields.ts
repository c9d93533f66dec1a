import { DEFAULT_SETTINGS } from "@/lib/desk/settings/defaults";
import { TOOL_NAMES } from "@/lib/desk/settings/schema";
import { label } from "@/lib/domain/words";
import type { FieldGroup, FieldSpec } from "./form/field-spec";

function limit(
  key: string,
  name: string,
  hint: string,
  kind: "number" | "decimal" = "number",
): FieldSpec {
  return { path: `limits.${key}`, kind, label: name, hint };
}

export const LIMIT_FIELDS: FieldGroup[] = [
  {
    title: "Model spending",
    description:
      "Each call's worst case is reserved before it is made. Days turn over at midnight UTC.",
    fields: [
      limit(
        "cost",
        "Cost of a run",
        "Catches one message that keeps getting more expensive.",
        "decimal",
      ),
      limit(
        "customer_daily_cost",
        "Cost of a customer's day",
        "Catches one customer who sends message after message.",
        "decimal",
      ),
      limit(
        "daily_cost",
        "Cost of the desk's day",
        "Catches a flood of cheap runs. Customers then get the form.",
        "decimal",
      ),
    ],
  },
  {
    title: "Length of a run",
    description: "A run is the work on one customer message.",
    fields: [
      limit("steps", "Steps (model calls)", "Catches a model that goes round in a loop."),
      limit(
        "tokens",
        "Tokens",
        "Catches a prompt that grows with every step, even on a free model.",
      ),
      limit(
        "seconds",
        "Seconds for a run",
        "Catches a slow model server before the customer gives up.",
      ),
      limit(
        "retries",
        "Retries",
        "Catches a failing model server that would be asked again and again.",
      ),
    ],
  },
  {
    title: "Tools in a run",
    folded: true,
    fields: [
      limit("tool_calls", "Tool calls", "Catches a model that asks for dozens of tools at once."),
      limit("tool_seconds", "Seconds for a tool", "Catches a tool that never answers."),
      limit(
        "tool_errors",
        "Tool errors in a row",
        "Catches a model that repeats a failing call. A person takes over.",
      ),
      limit(
        "result_bytes",
        "Bytes that tools return",
        "Catches a run that reads far more than the question needs.",
      ),
      limit("writes", "Writes", "Catches a run that piles up notes, mails, refunds or changes."),
    ],
  },
  {
    title: "Refunds in a run",
    description: "These limit what the model may ask for. Each refund still needs approval.",
    fields: [
      limit(
        "refunds",
        "Refund requests",
        "Catches a model that was talked into refunding every order.",
      ),
      {
        path: "limits.refund_total",
        kind: "amounts",
        label: "Total of a run's refunds",
        hint: "Catches a few large requests. A currency that is not listed has no cap but the order's own.",
        empty: "No cap in any currency.",
      },
    ],
  },
  {
    title: "Calls of each tool in a run",
    folded: true,
    description: "Catches a model that tries one tool over and over.",
    fields: [
      { path: "limits.calls_per_tool.default", kind: "number", label: "Any tool" },
      ...TOOL_NAMES.map(
        (name): FieldSpec => ({
          path: `limits.calls_per_tool.${name}`,
          kind: "number",
          label: label(name),
          empty: name in DEFAULT_SETTINGS.limits.calls_per_tool ? undefined : "As for any tool",
        }),
      ),
    ],
  },
];
