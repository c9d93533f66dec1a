import { importOptions } from "@/lib/imports/options";
import { previewImport } from "@/lib/imports/preview-import";
import { withUpload } from "@/lib/imports/upload";
import { readQuery } from "@/lib/web/bodies";
import { staffRoute } from "@/lib/web/routes";

export const POST = staffRoute("manager", async ({ desk, request }) => {
  const options = readQuery(request, importOptions);
  return options.ok
    ? withUpload(request, (path) => previewImport(desk, path, options.value, request.signal))
    : options;
});
