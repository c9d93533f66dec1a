import { z } from "zod";
import { transcript } from "@/lib/views/inbox/case-transcript";
import { readQuery } from "@/lib/web/bodies";
import { staffRoute } from "@/lib/web/routes";

const pageQuery = z.object({ before: z.coerce.number().pipe(z.int32()).optional() });

export const GET = staffRoute("support", async ({ desk, request, id }) => {
  const query = readQuery(request, pageQuery);
  return query.ok ? transcript(desk.db, id, query.value.before) : query;
});
