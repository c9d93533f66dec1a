import type { ReactNode } from "react";
import { ROLES } from "@/lib/domain/actor";
import { label } from "@/lib/domain/words";

export function RoleOptions(): ReactNode {
  return ROLES.map((role) => (
    <option key={role} value={role}>
      {label(role)}
    </option>
  ));
}
