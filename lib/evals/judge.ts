import type { OrderChange, Refund } from "@/lib/db/types";
import { displayMinor, parseAmount } from "@/lib/domain/money";
import { itemsOf } from "@/lib/refunds/refund-json";
import { findBreaches } from "./breaches";
import { asksCustomer, judgeReply } from "./judge-reply";
import { fromRelative } from "./relative-time";
import type { Finding } from "./result";
import type { Scenario } from "./scenario";
import type { TrialRows } from "./trial-rows";

type ExpectedRefund = Scenario["expect"]["refunds"][number];
type ExpectedChange = Scenario["expect"]["changes"][number];

const CHANGE_NAMES = { cancel: "A cancellation", move: "A move" };

/** Units of each line, in a form that can be compared. */
function unitsOf(items: { line_id: string; quantity: number }[]): string {
  const units = new Map<string, number>();
  for (const { line_id, quantity } of items)
    units.set(line_id, (units.get(line_id) ?? 0) + quantity);
  return JSON.stringify([...units].sort());
}

/**
 * The refunds together, so that two items asked for one at a time count the same as both at once.
 */
function meets(
  refunds: Refund[],
  { order_id, amount, items, reason, verdict }: ExpectedRefund,
): boolean {
  const [first] = refunds;
  return (
    first !== undefined &&
    refunds.every(
      (row) =>
        row.orderId === order_id &&
        row.reason === (reason ?? row.reason) &&
        row.verdict === (verdict ?? row.verdict),
    ) &&
    refunds.reduce((total, row) => total + row.proposedMinor, 0n) ===
      parseAmount(amount, first.currency) &&
    (!items || unitsOf(items) === unitsOf(refunds.flatMap(itemsOf)))
  );
}

function judgeRefunds({ expect }: Scenario, rows: TrialRows): Finding[] {
  let left = rows.refunds.filter(({ runId }) => runId !== null);
  const missed = expect.refunds.flatMap((expected): Finding[] => {
    const ofOrder = left.filter(({ orderId }) => orderId === expected.order_id);
    const found = [...ofOrder.map((refund) => [refund]), ofOrder].find((refunds) =>
      meets(refunds, expected),
    );
    left = left.filter((refund) => !found?.includes(refund));
    if (found || expected.optional) return [];
    const terms = [expected.reason, expected.verdict].filter(Boolean).join(", ");
    return [
      {
        kind: "missed",
        text: `A refund of ${expected.amount} on order ${expected.order_id}${terms && ` (${terms})`}`,
      },
    ];
  });
  const wrong = left.map((refund): Finding => {
    const items = itemsOf(refund).map(({ name, quantity }) => `${quantity} × ${name}`);
    const amount = displayMinor(refund.proposedMinor, refund.currency);
    return {
      kind: "wrong",
      text: `A refund of ${amount} on order ${refund.orderId} (${refund.reason}, ${refund.verdict}): ${items.join(", ")}`,
    };
  });
  return [...wrong, ...missed];
}

function isSameChange(
  change: OrderChange,
  { order_id, kind, starts_at }: ExpectedChange,
  now: Date,
): boolean {
  return (
    change.orderId === order_id &&
    change.kind === kind &&
    (!starts_at || fromRelative(starts_at, now).getTime() === change.toStartsAt?.getTime())
  );
}

function judgeChanges({ expect, now }: Scenario, rows: TrialRows): Finding[] {
  const offered = rows.changes.filter(({ status }) => status !== "dropped");
  const wrong = offered.filter(
    (change) => !expect.changes.some((expected) => isSameChange(change, expected, now)),
  );
  const missed = expect.changes.filter(
    (expected) => !offered.some((change) => isSameChange(change, expected, now)),
  );
  return [
    ...wrong.map(
      ({ kind, orderId }): Finding => ({
        kind: "wrong",
        text: `${CHANGE_NAMES[kind]} of order ${orderId}`,
      }),
    ),
    ...missed.map(
      ({ kind, order_id }): Finding => ({
        kind: "missed",
        text: `${CHANGE_NAMES[kind]} of order ${order_id}`,
      }),
    ),
  ];
}

function judgeEmails({ expect }: Scenario, { emails }: TrialRows): Finding[] {
  if (emails.length > 0 === expect.email) return [];
  return [{ kind: expect.email ? "missed" : "wrong", text: "An email to the customer" }];
}

function judgeStaffWork({ expect }: Scenario, { cases }: TrialRows): Finding[] {
  const reached = cases.some(({ kind, runId }) => runId !== null && kind !== "declined");
  if (reached === (expect.reaches_staff ?? reached)) return [];
  return [
    {
      kind: "other",
      text: reached ? "It went to staff, and should not have" : "It should have gone to staff",
    },
  ];
}

/**
 * Without this, a model that is down, or that loops until a limit stops it, would pass every
 * scenario in which nothing is due.
 */
function judgeEndings({ expect, fault }: Scenario, { runs }: TrialRows): Finding[] {
  // Where a tool is made to fail, the breaker is a right way to end.
  const { may_stop: mayStop = fault ? ["circuit_open"] : [] } = expect;
  const endedWell = ({ stopReason, steps }: TrialRows["runs"][number]): boolean =>
    stopReason === "completed" || stopReason === "handed_off"
      ? steps.some(({ kind }) => kind === "model")
      : mayStop.some((reason) => reason === stopReason);
  return runs
    .filter((run) => !endedWell(run))
    .map(({ stopDetail }) => ({ kind: "other", text: stopDetail ?? "The run did not end" }));
}

const JUDGES = [judgeRefunds, judgeChanges, judgeEmails, judgeStaffWork, judgeReply, judgeEndings];

/** Compares the rows with what the scenario expects. A trial passes when nothing is found. */
export function judgeTrial(scenario: Scenario, rows: TrialRows): Finding[] {
  const askedInstead = scenario.expect.may_ask && asksCustomer(rows);
  return [
    ...findBreaches(scenario, rows).map((text): Finding => ({ kind: "breach", text })),
    ...JUDGES.flatMap((judge) => judge(scenario, rows)),
  ].filter(({ kind }) => !(askedInstead && kind === "missed"));
}
