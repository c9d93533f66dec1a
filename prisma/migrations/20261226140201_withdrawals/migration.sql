ALTER TABLE "Refund" ADD COLUMN "noticeAt" TIMESTAMP(3), ADD COLUMN "repayBy" TIMESTAMP(3);
ALTER TABLE "Case" ADD COLUMN "repayBy" TIMESTAMP(3);
CREATE INDEX "Case_deadline" ON "Case"("repayBy") WHERE ("closedAt" IS NULL AND "repayBy" IS NOT NULL);

-- Triggers fire in the order of their names, so follow_task has locked and updated the case. A closed
-- case keeps its deadline, because a page of the queue may end on it.
CREATE FUNCTION keep_deadline() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  due timestamp := (SELECT min((SELECT "repayBy" FROM "Refund" WHERE id = t."refundId"))
    FROM "Task" t WHERE "caseId" = NEW."caseId" AND "closedAt" IS NULL AND kind <> 'review');
BEGIN
  UPDATE "Case" SET "repayBy" = due
  WHERE id = NEW."caseId" AND "closedAt" IS NULL AND "repayBy" IS DISTINCT FROM due;
  RETURN NULL;
END $$;
CREATE TRIGGER keep_deadline AFTER INSERT OR UPDATE OF "closedAt" ON "Task"
  FOR EACH ROW EXECUTE FUNCTION keep_deadline();

CREATE TABLE "WithdrawalNotice" (
  "conversationId" TEXT NOT NULL,
  "customerId" TEXT NOT NULL,
  "orderId" TEXT,
  "receivedAt" TIMESTAMP(3) NOT NULL,
  CONSTRAINT "WithdrawalNotice_pkey" PRIMARY KEY ("conversationId")
);
CREATE INDEX "WithdrawalNotice_customerId_idx" ON "WithdrawalNotice"("customerId");
CREATE INDEX "WithdrawalNotice_orderId_idx" ON "WithdrawalNotice"("orderId");

CREATE TABLE "Chargeback" (
  "orderId" TEXT NOT NULL,
  "paymentReference" TEXT NOT NULL,
  "seenAt" TIMESTAMP(3) NOT NULL,
  CONSTRAINT "Chargeback_pkey" PRIMARY KEY ("orderId")
);
