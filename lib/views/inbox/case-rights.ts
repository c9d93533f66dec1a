import { hasAddress } from "@/lib/access/customer-address";
import type { Case, Tx } from "@/lib/db/types";
import type { Settings } from "@/lib/desk/settings/schema";
import { dayIn } from "@/lib/domain/days";
import type { Order } from "@/lib/domain/order";
import { repaymentDeadline } from "@/lib/domain/rights";
import { isDisputed } from "@/lib/orders/disputes";
import { findNamedOrder, hasPostcode } from "@/lib/orders/named-order";
import { mayAskAbout } from "@/lib/orders/own-orders";

/** What someone who was not signed in gave, beside what the records hold. */
export interface Sender {
  unverified: boolean;
  hasAddress: boolean;
  namedOrder: string | null;
  namedPostcode: string | null;
  /** The order of that number, whoever owns it. */
  order: { id: string; isTheirs: boolean; postcodeFits: boolean | null } | null;
  /** A notice of withdrawal that has made no refund, and the deadline if it is valid. */
  notice: { at: string; repayDay: string; isTied: boolean } | null;
}

export interface CaseRights {
  disputed: boolean;
  /** The day is on the shop's calendar. */
  repayBy: { at: string; day: string } | null;
  /** Set when the case came from someone who was not signed in. */
  sender: Sender | null;
}

async function senderOf(tx: Tx, found: Case, timeZone: string): Promise<Sender | null> {
  const { conversationId, customerId } = found;
  if (!conversationId) return null;
  const conversation = await tx.conversation.findFirst({
    where: { id: conversationId, OR: [{ unverified: true }, { namedOrder: { not: null } }] },
    include: { customer: true },
  });
  if (!conversation) return null;
  const { namedOrder, namedPostcode, customer } = conversation;
  const notice = await tx.withdrawalNotice.findUnique({ where: { conversationId } });
  const written = notice?.orderId ?? namedOrder;
  const order = written ? await findNamedOrder(tx, written) : null;
  return {
    unverified: conversation.unverified,
    hasAddress: hasAddress(customer),
    namedOrder,
    namedPostcode,
    order: order && {
      id: order.id,
      isTheirs: await mayAskAbout(tx, order, customerId),
      postcodeFits: namedPostcode ? hasPostcode(order, namedPostcode) : null,
    },
    notice:
      notice && !found.refundId
        ? {
            at: notice.receivedAt.toISOString(),
            repayDay: dayIn(repaymentDeadline(notice.receivedAt, timeZone), timeZone),
            isTied: notice.orderId !== null,
          }
        : null,
  };
}

export async function caseRights(
  tx: Tx,
  found: Case,
  order: Order | null,
  { shop: { time_zone: timeZone } }: Settings,
): Promise<CaseRights> {
  const repayBy = found.closedAt ? null : found.repayBy;
  return {
    disputed: order !== null && (await isDisputed(tx, order)),
    repayBy: repayBy && { at: repayBy.toISOString(), day: dayIn(repayBy, timeZone) },
    sender: await senderOf(tx, found, timeZone),
  };
}
