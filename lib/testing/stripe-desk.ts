import { onTestFinished } from "vitest";
import type { Refund } from "@/lib/db/types";
import { mergePatch } from "@/lib/desk/settings/merge-patch";
import { SECOND_MS } from "@/lib/domain/clock";
import type { Order } from "@/lib/domain/order";
import { must } from "@/lib/domain/result";
import { payoutsWork } from "@/lib/jobs/payouts";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { runJobs } from "./run-jobs";
import { addOrder, addRefund } from "./samples";
import type { StandInPayment } from "./stripe-account";
import { StripeStandIn } from "./stripe-stand-in";
import { type AnswerCall, serveStripe } from "./stripe-wire";
import { type TestDesk, type TestDeskOptions, testDesk } from "./test-desk";

export interface StripeDesk {
  desk: TestDesk;
  stripe: StripeStandIn;
  /** Replace `answer` to act between the desk and the stand-in. */
  wire: { answer: AnswerCall };
  /** An order of two £50.00 lines, and its payment at the stand-in. */
  addPaidOrder(payment?: Partial<StandInPayment>, changes?: object): Promise<Order>;
  /** Requests and approves one line, of a new order unless one is given. */
  approved(order?: Order, lineId?: string): Promise<Refund>;
  /** Moves the clock on, then gives the workers one turn. */
  work(afterMs?: number): Promise<void>;
  reread(refund: Refund): Promise<Refund>;
  /** The ledger's amounts, in order. */
  ledger(): Promise<bigint[]>;
}

export const POLL_MS = 10 * SECOND_MS;

const LINES = ["1", "2"].map((id) => ({
  id,
  name: `Kettle ${id}`,
  quantity: 1,
  unit_price: "50.00",
}));

/** A test desk with no undo window, which reaches a stand-in Stripe over HTTP. */
export async function stripeDesk({
  env,
  settings = {},
  database,
}: TestDeskOptions = {}): Promise<StripeDesk> {
  const stripe: StripeStandIn = new StripeStandIn({ now: () => desk.clock.now() });
  const wire: StripeDesk["wire"] = { answer: (call) => stripe.answer(call) };
  const server = await serveStripe((call) => wire.answer(call));
  onTestFinished(server.close);
  const patch = mergePatch({ approval: { undo_seconds: 0 } }, settings) as object;
  const desk = await testDesk({ database, env: { ...server.env, ...env }, settings: patch });
  const addPaidOrder: StripeDesk["addPaidOrder"] = (payment, changes) => {
    const reference = stripe.addPayment({ amount: 10_000, currency: "gbp", ...payment });
    return addOrder(desk, {
      lines: LINES,
      paid: "100.00",
      payment: { provider: "stripe", reference },
      ...changes,
    });
  };
  return {
    desk,
    stripe,
    wire,
    addPaidOrder,
    async approved(order, line_id = "1") {
      const refund = await addRefund(desk, order ?? (await addPaidOrder()), {
        items: [{ line_id, quantity: 1 }],
      });
      return must(
        await approveRefund(desk, desk.manager, { refund_id: refund.id, version: refund.version }),
      );
    },
    work(afterMs = 0) {
      desk.clock.advance(afterMs);
      return runJobs(desk, payoutsWork);
    },
    reread: ({ id }) => desk.db.refund.findUniqueOrThrow({ where: { id } }),
    ledger: async () =>
      (await desk.db.ledgerEntry.findMany({ orderBy: { seq: "asc" } })).map(
        ({ amountMinor }) => amountMinor,
      ),
  };
}
