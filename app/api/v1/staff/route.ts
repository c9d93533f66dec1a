import { createStaff } from "@/lib/access/staff/create-staff";
import { newStaffInput } from "@/lib/access/staff/inputs";
import { readBody } from "@/lib/web/bodies";
import { respond, staffRoute } from "@/lib/web/routes";

export const POST = staffRoute("admin", async ({ desk, staff, request }) => {
  const body = await readBody(request, newStaffInput);
  return body.ok ? respond(await createStaff(desk, staff, body.value), 201) : body;
});
