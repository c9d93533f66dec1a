import { after } from "next/server";
import { ok } from "@/lib/domain/result";
import { startImport } from "@/lib/imports/import-orders";
import { importOptions } from "@/lib/imports/options";
import { receiveUpload } from "@/lib/imports/upload";
import { readQuery } from "@/lib/web/bodies";
import { onDesk } from "@/lib/web/faults";
import { staffRoute } from "@/lib/web/routes";

/**
 * Answers once the file is checked. The import goes on from there, whether or not the page stays
 * open.
 */
export const POST = staffRoute("manager", async ({ desk, staff, request }) => {
  const options = readQuery(request, importOptions);
  if (!options.ok) return options;
  const upload = await receiveUpload(request);
  if (!upload.ok) return upload;
  const { path, discard } = upload.value;
  const started = await onDesk(() => startImport(desk, staff, path, options.value));
  after(async () => {
    if (started.ok) await onDesk(started.value.finish);
    await discard();
  });
  return started.ok ? ok({ id: started.value.id }) : started;
});
