import type { z } from "zod";
import type { Role } from "@/lib/domain/actor";
import type { CommandName } from "@/lib/support/cases/commands";
import { runCommand } from "@/lib/support/cases/door";
import { getCase } from "@/lib/views/inbox/case-json";
import { readBody } from "@/lib/web/bodies";
import { type Route, staffRoute } from "@/lib/web/routes";

/** Runs a command on the case in the path, and answers with the case as it then is. */
export function caseRoute<Body extends { version: number }>(
  role: Role,
  schema: z.ZodType<Body>,
  commandFor: (body: Body) => CommandName,
): Route {
  return staffRoute(role, async ({ desk, staff, request, id }) => {
    const body = await readBody(request, schema);
    if (!body.ok) return body;
    const input = { ...body.value, case_id: id, case_version: body.value.version };
    const done = await runCommand(desk, staff, commandFor(body.value), input);
    return done.ok ? getCase(desk.db, id) : done;
  });
}
