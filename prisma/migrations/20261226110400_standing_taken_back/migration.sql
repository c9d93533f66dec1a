ALTER TABLE "StandingDecision" ADD COLUMN "takenBack" BOOLEAN NOT NULL DEFAULT false;

-- A second approval in the log means that the first was taken back.
UPDATE "StandingDecision" d SET "takenBack" = true
FROM "Refund" r
WHERE r.id = d."refundId" AND d."leftWhy" IS NULL
  AND (r.status IN ('pending', 'rejected', 'withdrawn')
    OR (SELECT count(*) FROM "AuditEntry"
      WHERE "subjectId" = r.id AND action = 'refund.approved') > 1);

CREATE FUNCTION take_back_standing_decision() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE "StandingDecision" SET "takenBack" = true WHERE "refundId" = NEW.id AND "leftWhy" IS NULL;
  RETURN NULL;
END $$;
CREATE TRIGGER take_back_standing_decision AFTER UPDATE OF status ON "Refund" FOR EACH ROW
  WHEN (OLD.status <> 'pending' AND NEW.status IN ('pending', 'rejected', 'withdrawn'))
  EXECUTE FUNCTION take_back_standing_decision();
