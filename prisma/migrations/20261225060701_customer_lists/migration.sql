DROP INDEX "Refund_customerId_idx";
CREATE INDEX "Refund_customerId_createdAt_idx" ON "Refund"("customerId", "createdAt");
DROP INDEX "Run_customerId_idx";
CREATE INDEX "Run_customerId_createdAt_idx" ON "Run"("customerId", "createdAt");
