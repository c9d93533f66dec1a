import { TOOL_NAMES, type ToolName } from "@/lib/desk/settings/schema";
import { label } from "@/lib/domain/words";
import type { FieldGroup } from "./form/field-spec";
import { WAITING_FIELDS } from "./waiting-fields";

const TOOL_HINTS: Record<ToolName, string> = {
  list_orders: "Reads the signed-in customer's orders.",
  get_order: "Reads one of those orders in full.",
  get_policy: "Reads your rules.",
  search_help: "Reads your help pages.",
  add_note: "Leaves a note for staff. Runs at once.",
  hand_off: "Passes the chat to a person.",
  issue_refund: "Asks for a refund, which waits for approval.",
  send_email: "Drafts a mail to the customer, which waits for staff.",
  cancel_order: "Shows a cancellation for the customer to confirm.",
  change_booking: "Shows a new time for the customer to confirm.",
};

export const MODEL_FIELDS: FieldGroup[] = [
  {
    title: "Mode",
    fields: [
      {
        path: "mode",
        kind: "choice",
        label: "Mode",
        hint: "In Workflow one model call reads the message, and code does the rest. Agent lets the model choose each step, and costs more. Auto reads first, and goes on as the agent only when that is not enough.",
        options: {
          auto: "Auto (recommended)",
          workflow: "Workflow",
          agent: "Agent",
          guided: "Guided: a form, with no model",
        },
      },
      {
        path: "model.own_words",
        kind: "switch",
        label: "Let the model answer in its own words",
        hint: "On, its words are labelled and stand beside the true status, but may still be wrong. Off, they come to staff as a draft. Refunds, statuses and help pages are answered either way.",
      },
      {
        path: "model.paused",
        kind: "switch",
        label: "Pause the model",
        hint: "Customers get the form, and their messages come to staff.",
      },
    ],
  },
  {
    title: "Prices",
    description:
      "For a million tokens, from your provider's price list. A model with no price is never called.",
    shortcut: {
      label: "This model is free",
      drafts: {
        "model.input_per_million": "0",
        "model.cached_input_per_million": "0",
        "model.output_per_million": "0",
      },
    },
    fields: [
      { path: "model.input_per_million", kind: "decimal", label: "Input price", empty: "Not set" },
      {
        path: "model.cached_input_per_million",
        kind: "decimal",
        label: "Cached input price",
        empty: "The same as input",
      },
      {
        path: "model.output_per_million",
        kind: "decimal",
        label: "Output price",
        empty: "Not set",
      },
      {
        path: "model.currency",
        kind: "text",
        label: "Currency of prices",
        hint: "The spending limits are in it too. Changing it converts nothing.",
      },
    ],
  },
  ...WAITING_FIELDS,
  {
    title: "Each call",
    folded: true,
    fields: [
      {
        path: "model.max_output_tokens",
        kind: "number",
        label: "Output cap, in tokens",
        hint: "Catches a reply that never ends. A reasoning model needs more, as its thinking counts.",
      },
      {
        path: "model.max_tokens_field",
        kind: "choice",
        label: "Field that carries the cap",
        hint: "Choose one only if the server refuses or ignores the other.",
        options: {
          auto: "Automatic",
          max_tokens: "max_tokens",
          max_completion_tokens: "max_completion_tokens",
        },
      },
      {
        path: "model.extra_parameters",
        kind: "parameters",
        label: "Extra parameters",
        hint: "Sent with every call. A dot nests a name, as in reasoning.effort. All staff can read them, so put no key here.",
        empty: "None.",
      },
    ],
  },
  {
    title: "Tools",
    folded: true,
    description: "The model is offered only the tools that are on.",
    fields: TOOL_NAMES.map((name) => ({
      path: `tools.${name}`,
      kind: "switch",
      label: label(name),
      hint: TOOL_HINTS[name],
    })),
  },
];
