import type { Tx } from "@/lib/db/types";
import { findOwnOrder } from "@/lib/orders/own-orders";
import type { LiveRun } from "@/lib/runs/live-run";
import { parseArguments } from "@/lib/runs/tool-arguments";

/** The order on which the policy last said "no" to this run. */
export async function refusedOrder(tx: Tx, run: LiveRun): Promise<string | undefined> {
  const step = run.steps.findLast(
    ({ name, outcome, result }) =>
      name === "issue_refund" &&
      (outcome === "not_due" || JSON.parse(result ?? "{}").error?.code === "no_rule"),
  );
  if (!step) return undefined;
  const written = String(parseArguments(step.arguments ?? "")?.order_id);
  const order = await findOwnOrder(tx, run.customerId, written);
  return order.ok ? order.value.id : undefined;
}
