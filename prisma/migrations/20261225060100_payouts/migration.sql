CREATE TABLE "Payout" (
    "refundId" TEXT NOT NULL,
    "key" TEXT,
    "paymentReference" TEXT,
    "amountMinor" BIGINT,
    "currency" TEXT,
    "frozenAt" TIMESTAMP(3),
    "unansweredSends" INTEGER NOT NULL DEFAULT 0,
    "firstSentAt" TIMESTAMP(3),
    "refusal" TEXT,
    "dueAt" TIMESTAMP(3),
    "settingsVersion" INTEGER,
    "note" TEXT,
    "leaseOwner" TEXT,
    "leaseUntil" TIMESTAMP(3),
    "nudged" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Payout_pkey" PRIMARY KEY ("refundId")
);
CREATE UNIQUE INDEX "Payout_key_key" ON "Payout"("key");
CREATE INDEX "Payout_due" ON "Payout"("dueAt") WHERE ("dueAt" IS NOT NULL);
CREATE INDEX "Payout_frozenAt_idx" ON "Payout"("frozenAt");
ALTER TABLE "Payout" ADD CONSTRAINT "Payout_refundId_fkey" FOREIGN KEY ("refundId") REFERENCES "Refund"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

CREATE TABLE "ProviderState" (
    "provider" "PaymentProvider" NOT NULL,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "retryAt" TIMESTAMP(3),
    "lastError" TEXT,
    "scannedAt" TIMESTAMP(3),
    "scanCursor" TEXT,

    CONSTRAINT "ProviderState_pkey" PRIMARY KEY ("provider")
);

CREATE TABLE "OutsideRefund" (
    "id" TEXT NOT NULL,
    "orderId" TEXT NOT NULL,
    "amountMinor" BIGINT NOT NULL,
    "seenAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "OutsideRefund_pkey" PRIMARY KEY ("id")
);

CREATE INDEX "Order_stripe_payment" ON "Order"("paymentReference") WHERE ("provider" = 'stripe');
CREATE UNIQUE INDEX "Refund_one_stripe_refund" ON "Refund"("providerReference") WHERE ("provider" = 'stripe');
CREATE INDEX "Refund_by_provider" ON "Refund"("status", "provider", "id");

CREATE FUNCTION refuse_new_request() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'a payout''s stored request cannot change';
END $$;
CREATE TRIGGER frozen BEFORE UPDATE OF key, "paymentReference", "amountMinor", currency, "frozenAt" ON "Payout"
  FOR EACH ROW WHEN (OLD.key IS NOT NULL) EXECUTE FUNCTION refuse_new_request();
