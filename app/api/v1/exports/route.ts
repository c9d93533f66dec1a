import { Readable } from "node:stream";
import { exportCustomer, exportInput } from "@/lib/operations/privacy/export-customer";
import { readBody } from "@/lib/web/bodies";
import { staffRoute } from "@/lib/web/routes";

export const POST = staffRoute("admin", async ({ desk, staff, request }) => {
  const body = await readBody(request, exportInput);
  const exported = body.ok ? await exportCustomer(desk, staff, body.value.email) : body;
  if (!exported.ok) return exported;
  const { id, json } = exported.value;
  const bytes = Readable.from(json, { objectMode: false });
  return new Response(Readable.toWeb(bytes) as ReadableStream, {
    headers: {
      "content-type": "application/json",
      "content-disposition": `attachment; filename="${id}.json"`,
      "cache-control": "no-store",
    },
  });
});
