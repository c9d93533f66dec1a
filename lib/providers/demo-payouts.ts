import type { PayoutProvider } from "./payouts";

/**
 * Exists only in the demo. It moves no money, keeps no record, and takes every order at its word.
 */
export const demoPayouts: PayoutProvider = {
  name: "demo",
  label: "The demo provider",
  keyLifeMs: Number.POSITIVE_INFINITY,
  testMode: true,
  cannotPay: () => null,
  findPayment: async ({ currency, paidMinor }) => ({
    kind: "answered",
    value: {
      currency,
      receivedMinor: paidMinor,
      disputed: false,
      hold: null,
      refunds: [],
      unlistedMinor: 0n,
    },
  }),
  findRefund: async () => ({ kind: "refused", message: "The demo provider keeps no record." }),
  send: async ({ refundId, amountMinor, currency, paymentReference }) => ({
    kind: "answered",
    value: {
      id: `demo_${refundId}`,
      refundId,
      amountMinor,
      currency,
      status: "succeeded",
      reason: null,
      createdAt: null,
      paymentReferences: [paymentReference],
    },
  }),
};
