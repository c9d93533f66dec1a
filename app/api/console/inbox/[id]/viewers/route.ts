import { viewCase } from "@/lib/cases/viewers";
import { ok } from "@/lib/domain/result";
import { staffRoute } from "@/lib/web/routes";

// Not a server action: those run one at a time, and a decision must never wait behind this.
export const POST = staffRoute("support", async ({ desk, staff, id }) =>
  ok(await viewCase(desk, staff, id)),
);
