import { z } from "zod";
import { id } from "@/lib/domain/input/fields";
import { refuse } from "@/lib/domain/result";
import { scenarioFile } from "@/lib/views/runs/evals";
import { readQuery } from "@/lib/web/bodies";
import { staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("manager", async ({ desk, request }) => {
  const query = readQuery(request, z.object({ id: id.optional() }));
  if (!query.ok) return query;
  const file = await scenarioFile(desk.db, query.value.id);
  if (file === null) return refuse("not_found", "scenario_not_found", "No such scenario is saved.");
  const disposition = `attachment; filename="${query.value.id ?? "scenarios"}.json"`;
  return new Response(file, {
    headers: {
      "content-type": "application/json",
      "content-disposition": disposition,
      "cache-control": "no-store",
    },
  });
});
