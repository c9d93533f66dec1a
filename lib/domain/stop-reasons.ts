export const STOP_REASONS = [
  "completed",
  "step_limit",
  "token_limit",
  "cost_limit",
  "daily_limit",
  "deadline",
  "call_limit",
  "data_limit",
  "write_limit",
  "circuit_open",
  "model_error",
  "handed_off",
  "stopped",
  "interrupted",
] as const;

export type NamedStop = (typeof STOP_REASONS)[number];

/** Why a run ended, in a manager's words. */
export const STOP_NAMES = {
  completed: "Completed",
  handed_off: "Handed to staff",
  step_limit: "Step limit",
  token_limit: "Token limit",
  cost_limit: "Cost limit",
  daily_limit: "Daily ceiling",
  deadline: "Out of time",
  call_limit: "Tool call limit",
  data_limit: "Data limit",
  write_limit: "Write limit",
  circuit_open: "Breaker open",
  model_error: "Model error",
  stopped: "Stopped by staff",
  interrupted: "Interrupted",
} satisfies Record<NamedStop, string>;
