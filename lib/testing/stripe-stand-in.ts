import { DAY_MS } from "@/lib/domain/clock";
import { type StandInPayment, StripeAccount } from "./stripe-account";

export interface StripeCall {
  method: string;
  path: string;
  params: URLSearchParams;
  key: string | null;
}

export interface StripeReply {
  status: number;
  body: object;
  replayed?: boolean;
}

/** The first four happen before Stripe does anything. The rest apply only to making a refund. */
export type StripeFault =
  | "lose_request"
  | "503"
  | "429"
  | "401"
  | "lose_reply"
  | "500_without_acting"
  | "500_after_acting"
  | "500_then_acting_later"
  | "refuse"
  | "pending";

function error(status: number, message: string, more: object = {}): StripeReply {
  return {
    status,
    body: {
      error: { type: status >= 500 ? "api_error" : "invalid_request_error", message, ...more },
    },
  };
}

function missing(id: string): StripeReply {
  return error(404, `No such object: '${id}'`, { code: "resource_missing" });
}

function isRefundable({ dispute, disputeCase }: StandInPayment): boolean {
  return !dispute || dispute === "won" || dispute.startsWith("warning_") || disputeCase === "block";
}

function list<Item extends { id: string }>(
  oldestFirst: Item[],
  params: URLSearchParams,
): StripeReply {
  const items = oldestFirst.toReversed();
  const rest = items.slice(items.findIndex(({ id }) => id === params.get("starting_after")) + 1);
  const limit = Math.min(Number(params.get("limit") ?? 10), 100);
  return {
    status: 200,
    body: { object: "list", data: rest.slice(0, limit), has_more: rest.length > limit },
  };
}

/**
 * Stripe's API, as far as the desk uses it: refunds are capped, keys last 24 hours, and a key's
 * first answer is kept, even a 500.
 */
export class StripeStandIn extends StripeAccount {
  readonly calls: StripeCall[] = [];
  /** Refunds that a 500 left half made. Calling one finishes it. */
  readonly unfinished: (() => void)[] = [];
  fault: (call: StripeCall) => StripeFault | undefined = () => undefined;
  private readonly keys = new Map<string, { params: string; reply: StripeReply; atMs: number }>();

  /** The next requests to make a refund meet these faults, one each. */
  failSends(...faults: StripeFault[]): void {
    this.fault = ({ method }) => (method === "POST" ? faults.shift() : undefined);
  }

  sends(): StripeCall[] {
    return this.calls.filter(({ method }) => method === "POST");
  }

  /** Null when the connection drops. */
  answer(call: StripeCall): StripeReply | null {
    this.calls.push(call);
    const fault = this.fault(call);
    if (fault === "lose_request") return null;
    if (fault === "503" || fault === "429" || fault === "401")
      return error(Number(fault), "Not now.");
    const reply = call.method === "POST" ? this.oncePerKey(call, fault) : this.read(call);
    return fault === "lose_reply" ? null : reply;
  }

  private charge(payment: StandInPayment): object {
    const { name, amount, currency, dispute } = payment;
    const facts = {
      amount,
      amount_captured: amount,
      amount_refunded: this.refunded(payment),
      currency,
      disputed: dispute !== undefined,
      transfer: payment.transfer,
    };
    return {
      id: `ch_${name}`,
      object: "charge",
      payment_intent: `pi_${name}`,
      status: "succeeded",
      captured: true,
      ...facts,
    };
  }

  private read({ path, params }: StripeCall): StripeReply {
    const [, , resource, id] = path.split("/");
    const reference = params.get("payment_intent") ?? params.get("charge");
    const payment = this.payment(id ?? reference ?? "");
    if (resource === "refunds" && id) {
      const refund = this.refunds.find((each) => each.id === id);
      return refund ? { status: 200, body: refund } : missing(id);
    }
    if (resource === "refunds") {
      const until = Number(params.get("created[lte]") ?? Infinity);
      const ofPayment = this.refunds.filter(
        ({ charge }) => !reference || charge === `ch_${payment?.name}`,
      );
      return list(
        ofPayment.filter(({ created }) => created <= until),
        params,
      );
    }
    if (!payment) return missing(id ?? path);
    if (payment.live)
      return error(
        404,
        `No such object: '${id}'; a similar object exists in live mode, but a test mode key was used to make this request.`,
        { code: "resource_missing" },
      );
    const { name, amount, currency, dispute: status, disputeCase = "chargeback" } = payment;
    if (resource === "disputes") {
      const dispute = {
        id: `dp_${name}`,
        charge: `ch_${name}`,
        status,
        is_charge_refundable: isRefundable(payment),
        payment_method_details: { type: "card", card: { case_type: disputeCase } },
      };
      return list(status ? [dispute] : [], params);
    }
    if (resource === "charges") return { status: 200, body: this.charge(payment) };
    const latest_charge =
      params.get("expand[0]") === "latest_charge" ? this.charge(payment) : `ch_${name}`;
    return {
      status: 200,
      body: {
        id,
        object: "payment_intent",
        status: "succeeded",
        amount,
        amount_received: amount,
        currency,
        latest_charge,
      },
    };
  }

  private oncePerKey({ key, params }: StripeCall, fault?: StripeFault): StripeReply {
    const atMs = this.clock.now().getTime();
    const first = this.keys.get(key ?? "");
    if (first && atMs - first.atMs < DAY_MS) {
      if (first.params === params.toString()) return { ...first.reply, replayed: true };
      return error(400, "Keys can only be used with the same parameters.", {
        type: "idempotency_error",
      });
    }
    const reply = structuredClone(this.makeRefund(params, fault));
    if (key) this.keys.set(key, { params: params.toString(), reply, atMs });
    return reply;
  }

  private makeRefund(params: URLSearchParams, fault?: StripeFault): StripeReply {
    const reference = params.get("payment_intent") ?? params.get("charge") ?? "";
    const payment = this.payment(reference);
    if (!payment) return missing(reference);
    if (!isRefundable(payment))
      return error(400, "This charge has been disputed.", { code: "charge_disputed" });
    if (fault === "refuse")
      return error(400, "This charge cannot be refunded.", { code: "charge_not_refundable" });
    const make = (): object | undefined =>
      this.addRefund(
        reference,
        Number(params.get("amount") ?? payment.amount - this.refunded(payment)),
        {
          metadata: { refund_id: params.get("metadata[refund_id]") ?? "" },
          ...(fault === "pending" && { status: "pending", pending_reason: "insufficient_funds" }),
        },
      );
    if (fault === "500_after_acting") make();
    if (fault === "500_then_acting_later") this.unfinished.push(make);
    if (fault?.startsWith("500")) return error(500, "Something went wrong on Stripe's end.");
    const refund = make();
    return refund
      ? { status: 200, body: refund }
      : error(400, "The refund is greater than the unrefunded amount.", { param: "amount" });
  }
}
