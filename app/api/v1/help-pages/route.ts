import { ok } from "@/lib/domain/result";
import { helpPageInput } from "@/lib/help/help-page";
import { saveHelpPage } from "@/lib/help/save-help-page";
import { pageQuery } from "@/lib/input/fields";
import { listHelpPages } from "@/lib/views/help-pages";
import { readBody, readQuery } from "@/lib/web/bodies";
import { respond, staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("support", async ({ desk, request }) => {
  const query = readQuery(request, pageQuery);
  return query.ok ? ok(await listHelpPages(desk.db, query.value)) : query;
});

export const POST = staffRoute("manager", async ({ desk, staff, request }) => {
  const body = await readBody(request, helpPageInput.pick({ title: true, body: true }));
  return body.ok ? respond(await saveHelpPage(desk, staff, body.value), 201) : body;
});
