import { ok } from "@/lib/domain/result";
import { submissionInput, submitRefund } from "@/lib/refunds/submit-refund";
import { listRefunds, refundsQuery } from "@/lib/views/money/refunds";
import { readBody, readQuery } from "@/lib/web/bodies";
import { isByPerson, respond, staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("support", async ({ desk, request }) => {
  const query = readQuery(request, refundsQuery);
  return query.ok ? ok(await listRefunds(desk.db, query.value)) : query;
});

export const POST = staffRoute("support", async (call) => {
  const { desk, staff, request } = call;
  const body = await readBody(request, submissionInput);
  const submitted = body.ok
    ? await submitRefund(desk, staff, "api", body.value, { byPerson: await isByPerson(call) })
    : body;
  return submitted.ok
    ? respond(ok(submitted.value.refund), submitted.value.repeat ? 200 : 201)
    : submitted;
});
