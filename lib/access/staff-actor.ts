import type { Staff } from "@/lib/db/types";
import type { StaffActor } from "@/lib/domain/actor";

export function staffActor({
  id,
  name,
  email,
  role,
}: Pick<Staff, "id" | "name" | "email" | "role">): StaffActor {
  return { kind: "staff", id, name, email, role };
}
