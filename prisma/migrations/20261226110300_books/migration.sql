-- A ledger entry holds all that the books say of it, so no later change moves a closed month.

ALTER TABLE "LedgerEntry"
  ADD COLUMN "day" TEXT, ADD COLUMN "taxMinor" BIGINT, ADD COLUMN "country" TEXT, ADD COLUMN "reason" TEXT;

-- Earlier entries were reported by UTC days, and their orders knew only a total of tax.
ALTER TABLE "LedgerEntry" DISABLE TRIGGER append_only;
UPDATE "LedgerEntry" l SET day = to_char(l.at, 'YYYY-MM-DD'), reason = r.reason,
  "taxMinor" = coalesce(round(l."amountMinor"::numeric * least(o."taxMinor", o."paidMinor") / nullif(o."paidMinor", 0)), 0)
FROM "Refund" r JOIN "Order" o ON o.id = r."orderId" WHERE r.id = l."refundId";
ALTER TABLE "LedgerEntry" ENABLE TRIGGER append_only;

ALTER TABLE "LedgerEntry"
  ALTER COLUMN "day" SET NOT NULL, ALTER COLUMN "taxMinor" SET NOT NULL, ALTER COLUMN "reason" SET NOT NULL;
CREATE INDEX "LedgerEntry_day_seq_idx" ON "LedgerEntry"("day", "seq");

CREATE OR REPLACE FUNCTION follow_ledger() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO "TallyChange" (measure, day, currency, sample, label, count, total)
  VALUES (NEW.kind::text, NEW.day::date, NEW.currency, NEW.provider = 'demo', NEW.reason, 1, NEW."amountMinor");
  RETURN NULL;
END $$;

ALTER TABLE "Refund"
  ADD COLUMN "failedAt" TIMESTAMP(3), ADD COLUMN "replacesId" TEXT, ADD COLUMN "replacedAt" TIMESTAMP(3);
UPDATE "Refund" r SET
  "failedAt" = coalesce(
    (SELECT max(at) FROM "AuditEntry" WHERE "subjectId" = r.id AND action = 'refund.failed'), r."decidedAt"),
  "replacedAt" = (SELECT max("closedAt") FROM "Case" WHERE "refundId" = r.id AND outcome = 'replaced')
WHERE status = 'failed';
CREATE UNIQUE INDEX "Refund_replacesId_key" ON "Refund"("replacesId");
CREATE INDEX "Refund_failed" ON "Refund"("failedAt") WHERE ("failedAt" IS NOT NULL);

-- A payment by hand in place of a failed payout inherits its decision, which is already counted.
DROP TRIGGER tally_insert ON "Refund";
CREATE TRIGGER tally_insert AFTER INSERT ON "Refund"
  FOR EACH ROW WHEN (NEW."decidedAt" IS NOT NULL AND NEW."replacesId" IS NULL) EXECUTE FUNCTION follow_decision();
