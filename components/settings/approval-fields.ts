import type { FieldGroup } from "./form/field-spec";

export const APPROVAL_FIELDS: FieldGroup[] = [
  {
    title: "Who may approve",
    description: "Both count all of an order's refunds together, so splitting one evades nothing.",
    fields: [
      {
        path: "approval.support_limit",
        kind: "amounts",
        label: "Support may approve up to",
        hint: "Anything larger, or in a currency that is not listed, needs a manager.",
        empty: "No limit is set, so every refund needs a manager.",
      },
      {
        path: "approval.second_approver_above",
        kind: "amounts",
        label: "Two people must approve above",
        hint: "Catches one person's slip, or one stolen account, on a large refund.",
        empty: "One approver is enough for any amount.",
      },
    ],
  },
  {
    title: "Time to think again",
    fields: [
      {
        path: "approval.undo_seconds",
        kind: "number",
        label: "Undo window, in seconds",
        hint: "Catches a slip of the finger. The payout waits this long.",
      },
      {
        path: "changes.restore_minutes",
        kind: "number",
        label: "Time to restore, in minutes",
        hint: "How long a customer can take back a cancellation or a moved booking.",
      },
    ],
  },
  {
    title: "Reminders and alerts",
    fields: [
      {
        path: "inbox.overdue_hours",
        kind: "number",
        label: "Overdue after, in hours",
        hint: "Catches a forgotten case. It rises in the inbox, and is never approved for waiting.",
      },
      {
        path: "alerts.cost_times_median",
        kind: "number",
        label: "Costly run, as times the median",
        hint: "Catches a run that costs far more than usual while still inside its limit.",
      },
      {
        path: "alerts.ceiling_percent",
        kind: "number",
        label: "Daily ceiling warning, in percent",
        hint: "Warns you before the day's budget runs out.",
      },
    ],
  },
];
