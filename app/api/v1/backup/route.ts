import { Readable } from "node:stream";
import { backUpOpenDesk, backupFileName } from "@/lib/operations/backup/back-up-open-desk";
import { staffRoute } from "@/lib/web/routes";

// A POST, so that another site cannot start one with a link.
export const POST = staffRoute("admin", async ({ desk, staff }) => {
  const file = await backUpOpenDesk(desk, staff);
  return new Response(Readable.toWeb(file) as ReadableStream, {
    headers: {
      "content-type": "application/gzip",
      "content-disposition": `attachment; filename="${backupFileName(desk.clock.now())}"`,
      "cache-control": "no-store",
    },
  });
});
