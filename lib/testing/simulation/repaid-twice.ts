import { sum } from "@/lib/domain/decimal";
import { type Receipt, receivedOn, type Screen, stands } from "./receipts";
import type { World } from "./world";

const isGoodwill = ({ screens }: Receipt): boolean => screens?.[0]?.reason === "goodwill";

function amountsIn(sentences: string[], kind: RegExp): bigint[] {
  const amounts = sentences
    .filter((text) => kind.test(text))
    .map((text) => BigInt(text.match(/£(\d+\.\d\d)/)?.[1]?.replace(".", "") ?? 0));
  return [...new Set(amounts)];
}

/** The screen names the payment's amount: alone, in parts, or in a total with others like it. */
function shows({ sentences, after }: Screen, earlier: Receipt): boolean {
  const kind = isGoodwill(earlier) ? /goodwill/i : /outside|elsewhere|already refunded/i;
  const totals = [earlier.amountMinor];
  for (const other of after) {
    const alike = isGoodwill(earlier) ? isGoodwill(other) : other.madeInShop;
    if (alike && other !== earlier && other.orderId === earlier.orderId)
      totals.push(...totals.map((total) => total + other.amountMinor));
  }
  const named = amountsIn(sentences, kind);
  // A warning about a stopped approval is no part of what was refunded outside.
  const parts = isGoodwill(earlier) ? named : amountsIn(sentences, /outside/i);
  const shown = [...named, sum(named), sum(parts)];
  return after.includes(earlier) && totals.some((total) => shown.includes(total));
}

function excused(payment: Receipt, earlier: Receipt): boolean {
  const { screens = [], knowable } = payment;
  if (!earlier.madeInShop && !isGoodwill(earlier)) return false;
  // Goodwill that came after the approval was itself the later choice.
  const couldKnow = isGoodwill(earlier)
    ? screens.at(-1)?.after.includes(earlier)
    : knowable?.receipts.includes(earlier);
  return !couldKnow || screens.some((screen) => shows(screen, earlier));
}

/** The desk's payments for an item that was already repaid, where nobody chose that. */
export function repaidTwice(world: World): Receipt[] {
  return world.receipts.filter((payment) => {
    if (payment.madeInShop || isGoodwill(payment) || !stands(payment)) return false;
    const received = receivedOn(world, payment.orderId);
    return received
      .slice(0, received.indexOf(payment))
      .filter(({ goods }) => goods.some((name) => payment.goods.includes(name)))
      .some((earlier) => !excused(payment, earlier));
  });
}
