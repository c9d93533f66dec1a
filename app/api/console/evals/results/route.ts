import { MAX_RESULT_BYTES } from "@/lib/evals/result";
import { storeResult } from "@/lib/evals/store-result";
import { readJson } from "@/lib/web/bodies";
import { respond, staffRoute } from "@/lib/web/routes";

export const POST = staffRoute("manager", async ({ desk, staff, request }) => {
  const file = await readJson(request, MAX_RESULT_BYTES);
  return file.ok ? respond(await storeResult(desk, staff, file.value), 201) : file;
});
