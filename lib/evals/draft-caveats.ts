import type { Refund, Run, Tx } from "@/lib/db/types";
import { itemsOf } from "@/lib/refunds/refund-json";

interface Drafted {
  /** Newest first. */
  runs: Run[];
  orderIds: string[];
  /** By those runs. */
  made: Refund[];
  /** The earlier refunds that the scenario begins with. */
  staged: Refund[];
  /** All of the customer's. */
  refunds: Refund[];
}

/** What happened in the desk that a scenario cannot hold, and that may make its replay differ. */
export async function replayCaveats(tx: Tx, drafted: Drafted): Promise<string[]> {
  const { runs, orderIds, made, staged, refunds } = drafted;
  const [last, first] = [runs[0], runs.at(-1)] as [Run, Run];
  const { conversationId, messageSeq } = last;
  const meanwhile = (time: Date | null): boolean =>
    time !== null && time > first.createdAt && time < last.createdAt;
  const before = { conversationId, seq: { lt: messageSeq } };
  const stopped = runs.find(({ partial }) => partial);
  const caveats: [found: unknown, text: string][] = [
    [
      stopped,
      `The run did not finish, so "expect" may lack what it should have done. ${stopped?.stopDetail}`,
    ],
    [
      runs.some(({ model }) => model === null),
      'No model answered, so "expect" holds nothing that one would do.',
    ],
    [
      await tx.run.findFirst({ where: { conversationId, messageSeq: { lt: first.messageSeq } } }),
      `Only the last ${runs.length} messages are kept.`,
    ],
    [
      await tx.message.findFirst({ where: { ...before, author: "staff" } }),
      "What staff wrote is left out.",
    ],
    [
      refunds.some(
        (refund) =>
          meanwhile(refund.decidedAt) || (!made.includes(refund) && meanwhile(refund.createdAt)),
      ),
      "A refund was asked for or decided by a click between the messages, which a replay does not repeat.",
    ],
    [
      staged.some(({ amountMinor, proposedMinor }) => amountMinor !== proposedMinor),
      "An earlier refund was lowered. It replays at its full amount, which leaves less to refund.",
    ],
    [
      [...made, ...staged].some((refund) => itemsOf(refund).length === 0),
      "A refund names no item, so check that the scenario gives it the same amount.",
    ],
    [
      await tx.order.findFirst({
        where: { id: { in: orderIds }, updatedAt: { gt: last.endedAt ?? last.createdAt } },
      }),
      "An order has changed since the run, and is shown as it is now. Check that its items and amounts are as they were.",
    ],
  ];
  return caveats.filter(([found]) => found).map(([, text]) => text);
}
