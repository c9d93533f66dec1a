import { staffChangeInput } from "@/lib/access/staff/inputs";
import { updateStaff } from "@/lib/access/staff/update-staff";
import { readBody } from "@/lib/web/bodies";
import { staffRoute } from "@/lib/web/routes";

export const PATCH = staffRoute("admin", async ({ desk, staff, request, id }) => {
  const body = await readBody(request, staffChangeInput, { id });
  return body.ok ? updateStaff(desk, staff, body.value) : body;
});
