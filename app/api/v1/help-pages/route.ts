import { pageQuery } from "@/lib/domain/input/fields";
import { ok } from "@/lib/domain/result";
import { helpPageInput } from "@/lib/support/help/help-page";
import { saveHelpPage } from "@/lib/support/help/save-help-page";
import { listHelpPages } from "@/lib/views/settings/help-pages";
import { readBody, readQuery } from "@/lib/web/bodies";
import { respond, staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("support", async ({ desk, request }) => {
  const query = readQuery(request, pageQuery);
  return query.ok ? ok(await listHelpPages(desk.db, query.value)) : query;
});

export const POST = staffRoute("manager", async ({ desk, staff, request }) => {
  const body = await readBody(
    request,
    helpPageInput.pick({ title: true, body: true, request_id: true }),
  );
  return body.ok ? respond(await saveHelpPage(desk, staff, body.value), 201) : body;
});
