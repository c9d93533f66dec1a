import type { Step } from "@/lib/db/types";
import { isPlainlyAbout } from "@/lib/domain/mentions";
import { ordersOfCustomer } from "@/lib/orders/own-orders";
import { sayingsOf } from "@/lib/runs/closing-reply";
import type { Session } from "./session";

interface Written {
  order_id?: string;
  items?: { line_id: string }[];
}

/** Reading again what it was given is no sign that the model has more to do. */
const REREADS = ["list_orders", "get_order", "get_policy"];

/**
 * Whether one turn's writes did all that the customer's message plainly asks, so that `auto` needs
 * no second call.
 */
export async function coversRequest(
  { desk, run, words, tools }: Session,
  steps: Step[],
): Promise<boolean> {
  const results = steps.filter(
    ({ name, outcome }) => !(REREADS.includes(name ?? "") && outcome === "ok"),
  );
  const isWrite = ({ name }: Step): boolean =>
    tools.some((tool) => tool.name === name && tool.risk !== "read");
  const succeeded = results.every(
    (step) => isWrite(step) && (step.outcome === "ok" || step.outcome === "already_done"),
  );
  if (!succeeded || sayingsOf(results).length === 0) return false;
  const written = results
    .map(({ result }) => JSON.parse(result ?? "{}") as Written)
    .filter(({ order_id }) => order_id !== undefined);
  const [orderId, ...others] = new Set(written.map(({ order_id }) => order_id));
  if (orderId === undefined) return false;
  if (others.length > 0) return false;
  const lineIds = written.every(({ items }) => items)
    ? written.flatMap(({ items = [] }) => items.map(({ line_id }) => line_id))
    : null;
  return isPlainlyAbout(
    words,
    { orderId, lineIds },
    await ordersOfCustomer(desk.db, run.customerId),
  );
}
