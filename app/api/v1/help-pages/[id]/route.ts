import { deleteHelpPage } from "@/lib/support/help/delete-help-page";
import { helpPageInput } from "@/lib/support/help/help-page";
import { saveHelpPage } from "@/lib/support/help/save-help-page";
import { readBody } from "@/lib/web/bodies";
import { staffRoute } from "@/lib/web/routes";

export const PUT = staffRoute("manager", async ({ desk, staff, request, id }) => {
  const body = await readBody(request, helpPageInput, { id });
  return body.ok ? saveHelpPage(desk, staff, body.value) : body;
});

export const DELETE = staffRoute("manager", ({ desk, staff, id }) =>
  deleteHelpPage(desk, staff, { id }),
);
