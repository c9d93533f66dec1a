import { ok } from "@/lib/domain/result";
import { viewCase } from "@/lib/support/cases/viewers";
import { staffRoute } from "@/lib/web/routes";

// Not a server action: those run one at a time, and a decision must never wait behind this.
export const POST = staffRoute("support", async ({ desk, staff, id }) =>
  ok(await viewCase(desk, staff, id)),
);
