CREATE TYPE "Settlement" AS ENUM ('replacement', 'exchange', 'store_credit');

CREATE TABLE "Return" (
  "id" TEXT NOT NULL,
  "number" TEXT NOT NULL,
  "slipKey" TEXT NOT NULL,
  "orderId" TEXT NOT NULL,
  "customerId" TEXT NOT NULL,
  "instructed" BOOLEAN NOT NULL,
  "dueDay" TEXT,
  "remindAt" TIMESTAMP(3),
  "lapseAt" TIMESTAMP(3),
  "tracking" TEXT,
  "proofId" TEXT,
  "postedAt" TIMESTAMP(3),
  "createdAt" TIMESTAMP(3) NOT NULL,
  CONSTRAINT "Return_pkey" PRIMARY KEY ("id")
);
CREATE UNIQUE INDEX "Return_number_key" ON "Return"("number");
CREATE UNIQUE INDEX "Return_slipKey_key" ON "Return"("slipKey");
CREATE INDEX "Return_orderId_idx" ON "Return"("orderId");
CREATE INDEX "Return_customerId_idx" ON "Return"("customerId");
CREATE INDEX "Return_tracked" ON "Return"("tracking") WHERE ("tracking" IS NOT NULL);
CREATE INDEX "Return_to_remind" ON "Return"("remindAt") WHERE ("remindAt" IS NOT NULL);
CREATE INDEX "Return_to_lapse" ON "Return"("lapseAt") WHERE ("lapseAt" IS NOT NULL);
CREATE TRIGGER notify AFTER UPDATE ON "Return" FOR EACH ROW EXECUTE FUNCTION notify_customer();

ALTER TABLE "Refund"
  ADD COLUMN "returnId" TEXT,
  ADD COLUMN "arrivals" JSONB NOT NULL DEFAULT '[]',
  ADD COLUMN "keepsItem" BOOLEAN NOT NULL DEFAULT false,
  ADD COLUMN "lapsed" BOOLEAN NOT NULL DEFAULT false,
  ADD COLUMN "splitFromId" TEXT,
  ADD COLUMN "deductions" JSONB NOT NULL DEFAULT '[]',
  ADD COLUMN "wish" "Settlement",
  ADD COLUMN "wishNote" TEXT,
  ADD COLUMN "consentAt" TIMESTAMP(3),
  ADD COLUMN "settledAs" "Settlement",
  ADD COLUMN "settledAt" TIMESTAMP(3),
  ADD COLUMN "settlementReference" TEXT,
  ADD CONSTRAINT "Refund_returnId_fkey" FOREIGN KEY ("returnId") REFERENCES "Return"("id")
    ON DELETE SET NULL ON UPDATE CASCADE,
  ADD CONSTRAINT "Refund_settled_is_not_paid" CHECK ("settledAs" IS NULL OR status = 'withdrawn'),
  ADD CONSTRAINT "Refund_credit_needs_consent"
    CHECK ("settledAs" IS DISTINCT FROM 'store_credit' OR "consentAt" IS NOT NULL);
CREATE INDEX "Refund_of_return" ON "Refund"("returnId") WHERE ("returnId" IS NOT NULL);

ALTER TABLE "Claim" ADD COLUMN "swapped" BOOLEAN;
ALTER TABLE "Case" ADD COLUMN "goodsAt" TIMESTAMP(3);

-- As before, but a refund that was settled another way keeps its units.
CREATE OR REPLACE FUNCTION follow_refund() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  held_before bigint := CASE WHEN TG_OP = 'UPDATE' THEN held_minor(OLD.status, OLD."amountMinor") ELSE 0 END;
  held_after bigint := held_minor(NEW.status, NEW."amountMinor");
BEGIN
  IF held_after <> held_before THEN
    UPDATE "Order" SET "deskMinor" = "deskMinor" + held_after - held_before WHERE id = NEW."orderId";
  END IF;
  IF held_after = 0 AND NEW."settledAs" IS NULL THEN
    UPDATE "Claim" SET live = false WHERE "refundId" = NEW.id;
  END IF;
  RETURN NULL;
END $$;

-- What already waits for goods gets a return. Nobody was given a deadline, so none lapses.
INSERT INTO "Return" (id, number, "slipKey", "orderId", "customerId", instructed, "createdAt")
SELECT 'ret_' || substr(id, 4), 'R-' || lpad((row_number() OVER (ORDER BY id))::text, 8, '0'),
  gen_random_uuid(), "orderId", "customerId", false, "createdAt"
FROM "Refund"
WHERE status IN ('pending', 'approved')
  AND coalesce((rule ->> 'requires_return')::boolean, rule ->> 'reason' = 'changed_mind');
UPDATE "Refund" r SET "returnId" = t.id FROM "Return" t WHERE t.id = 'ret_' || substr(r.id, 4);
