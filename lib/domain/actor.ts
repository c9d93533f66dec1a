import { type Refusal, refuse } from "./result";

export const ROLES = ["support", "manager", "admin"] as const;

export type Role = (typeof ROLES)[number];

export interface StaffActor {
  kind: "staff";
  id: string;
  name: string;
  email: string;
  role: Role;
}

/** Who did something, as the audit log names them. */
export type Actor =
  StaffActor | { kind: "customer" | "assistant" | "desk"; id: string | null; name: string };

export const DESK: Actor = { kind: "desk", id: null, name: "The desk" };

export const COMMAND_LINE: Actor = { kind: "desk", id: null, name: "The command line" };

export function customerActor(customerId: string): Actor {
  return { kind: "customer", id: customerId, name: "The customer" };
}

export function assistantActor(runId: string): Actor {
  return { kind: "assistant", id: runId, name: "The assistant" };
}

export function hasRole(staff: { role: Role }, needed: Role): boolean {
  return ROLES.indexOf(staff.role) >= ROLES.indexOf(needed);
}

export function needsRole(needed: Role): Refusal {
  return refuse("forbidden", "forbidden", `This needs the ${needed} role.`);
}
