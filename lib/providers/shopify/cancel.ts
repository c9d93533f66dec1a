import { z } from "zod";
import type { Cancellation } from "../shop";
import { type AdminApi, quoted } from "./client";
import { userErrors } from "./objects";

const JOB = "id status errors { message }";
const job = z.object({ id: z.string(), status: z.string(), errors: userErrors }).nullish();

function toCancellation(result: z.output<typeof job>): Cancellation {
  if (result?.status === "SUCCEEDED") return { status: "done" };
  if (result?.status !== "FAILED") return { status: "started", jobId: result?.id ?? null };
  return { status: "failed", why: quoted(result.errors) || "It gave no reason." };
}

/** It is told to pay nothing: the refund goes to staff like any other, and has a key. */
export async function cancelOrder(api: AdminApi, id: string): Promise<Cancellation> {
  const { orderCancel } = await api.ask(
    `mutation Cancel($id: ID!) {
      orderCancel(orderId: $id, reason: CUSTOMER, restock: true, notifyCustomer: false,
        staffNote: "Cancelled by the customer in Refund Desk") {
        jobResult { ${JOB} } orderCancelUserErrors { message } } }`,
    { id },
    z.object({ orderCancel: z.object({ jobResult: job, orderCancelUserErrors: userErrors }) }),
  );
  const { jobResult, orderCancelUserErrors: errors } = orderCancel;
  return errors.length > 0 ? { status: "failed", why: quoted(errors) } : toCancellation(jobResult);
}

export async function findCancellation(api: AdminApi, id: string): Promise<Cancellation> {
  const { node } = await api.ask(
    `query Cancellation($id: ID!) { node(id: $id) { ... on OrderCancelJobResult { ${JOB} } } }`,
    { id },
    z.object({ node: job }),
  );
  return toCancellation(node);
}
