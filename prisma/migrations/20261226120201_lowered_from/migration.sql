ALTER TABLE "Refund" ADD COLUMN "loweredFromMinor" BIGINT;

-- Where the desk never cut it and no earlier payout set the amount, an approver lowered it.
UPDATE "Refund" r SET "loweredFromMinor" = "proposedMinor"
WHERE status IN ('pending', 'approved') AND "amountMinor" < "proposedMinor" AND "replacesId" IS NULL
  AND NOT EXISTS (SELECT FROM "AuditEntry" WHERE "subjectId" = r.id AND action = 'refund.shrunk');
