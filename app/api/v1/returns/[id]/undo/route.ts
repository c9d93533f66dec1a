import { undoReceiptInput } from "@/lib/refunds/returns/undo-receipt";
import { runCommand } from "@/lib/support/cases/door";
import { readBody } from "@/lib/web/bodies";
import { staffRoute } from "@/lib/web/routes";

export const POST = staffRoute("support", async ({ desk, staff, request, id }) => {
  const body = await readBody(request, undoReceiptInput, { return_id: id });
  return body.ok ? runCommand(desk, staff, "undoReceipt", body.value) : body;
});
