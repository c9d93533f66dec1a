import { importOrders } from "@/lib/imports/import-orders";
import { importOptions } from "@/lib/imports/options";
import { withUpload } from "@/lib/imports/upload";
import { readQuery } from "@/lib/web/bodies";
import { staffRoute } from "@/lib/web/routes";

export const POST = staffRoute("manager", async ({ desk, staff, request }) => {
  const options = readQuery(request, importOptions);
  return options.ok
    ? withUpload(request, (path) => importOrders(desk, staff, path, options.value))
    : options;
});
