CREATE TABLE "StoreCredit" (
  "refundId" TEXT NOT NULL,
  "dueAt" TIMESTAMP(3),
  "unansweredSends" INTEGER NOT NULL DEFAULT 0,
  "firstSentAt" TIMESTAMP(3),
  "refusal" TEXT,
  CONSTRAINT "StoreCredit_pkey" PRIMARY KEY ("refundId")
);
CREATE INDEX "StoreCredit_due" ON "StoreCredit"("dueAt") WHERE ("dueAt" IS NOT NULL);
