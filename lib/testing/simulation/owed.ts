import type { StaffActor } from "@/lib/domain/actor";
import { min } from "@/lib/domain/decimal";
import { must } from "@/lib/domain/result";
import { toOrder } from "@/lib/orders/stored-order";
import { rejectRefund } from "@/lib/refunds/reject-refund";
import { undoApproval } from "@/lib/refunds/undo-approval";
import { startRefund } from "@/lib/support/cases/start-refund";
import { receivedOn, totalOf } from "./receipts";
import { GOODS, PAID_MINOR, pounds, type Sale } from "./shop";
import type { World } from "./world";

type Ask = Parameters<typeof startRefund>[2]["ask"];

export async function clearInbox({ desk, staff }: World): Promise<void> {
  const manager = staff[1] as StaffActor;
  // One at a time, as each decision gives the others a new version.
  for (;;) {
    const refund = await desk.db.refund.findFirst({
      where: { status: { in: ["pending", "approved"] } },
      orderBy: { id: "asc" },
    });
    if (!refund) return;
    const decide = refund.status === "pending" ? rejectRefund : undoApproval;
    const decision = { refund_id: refund.id, version: refund.version, note: "Ask again." };
    must(await decide(desk, manager, decision));
  }
}

async function shortfallsOn(world: World, sale: Sale): Promise<string[]> {
  const { desk, staff } = world;
  const received = receivedOn(world, sale.id);
  const { lines } = toOrder(await desk.db.order.findUniqueOrThrow({ where: { id: sale.id } }));
  const shortfalls: string[] = [];
  let leftMinor = PAID_MINOR - totalOf(received);
  const expect = async (name: string, owedMinor: bigint, ask: Ask): Promise<void> => {
    if (owedMinor <= 0n) return;
    leftMinor -= owedMinor;
    const start = { order_id: sale.id, ask, additional: true, request_id: `${sale.id}-${name}` };
    const started = await startRefund(desk, staff[1] as StaffActor, start);
    const offered = started.ok ? started.value.amount : started.message;
    // More than is owed is for another invariant to find.
    if (!started.ok || Number(offered.slice(1)) < Number(pounds(owedMinor)))
      shortfalls.push(`${sale.id} is owed ${pounds(owedMinor)} for the ${name}, but: ${offered}`);
  };
  for (const { name, priceMinor } of GOODS) {
    if (received.some(({ goods }) => goods.includes(name))) continue;
    const items = [{ line_id: lines.find((line) => line.name === name)?.id ?? "", quantity: 1 }];
    await expect(name, min(priceMinor, leftMinor), { kind: "rule", reason: "damaged", items });
  }
  if (leftMinor > 0n)
    await expect("rest", leftMinor, { kind: "goodwill", amount: pounds(leftMinor), note: "Owed." });
  return shortfalls;
}

/**
 * Asks for every item that was never repaid, and then for the rest of the money. Returns what the
 * desk would not give. It changes the desk's rows, so it comes last.
 */
export async function askForWhatIsOwed(world: World): Promise<string[]> {
  const shortfalls: string[] = [];
  for (const sale of world.shop.sales) shortfalls.push(...(await shortfallsOn(world, sale)));
  return shortfalls;
}
