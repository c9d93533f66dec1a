import { eraseCustomer, erasureInput } from "@/lib/operations/privacy/erase-customer";
import { readBody } from "@/lib/web/bodies";
import { staffRoute } from "@/lib/web/routes";

export const POST = staffRoute("admin", async ({ desk, staff, request }) => {
  const body = await readBody(request, erasureInput);
  return body.ok ? eraseCustomer(desk, staff, body.value.email) : body;
});
