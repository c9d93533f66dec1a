ALTER TABLE "Case" ADD COLUMN "asideAt" TIMESTAMP(3), ADD COLUMN "remindedAt" TIMESTAMP(3);

CREATE INDEX "Case_queue" ON "Case"("kind", "openedAt", "id") WHERE ("closedAt" IS NULL);
CREATE INDEX "Case_assigned" ON "Case"("assigneeId") WHERE ("closedAt" IS NULL);
CREATE INDEX "Case_aside" ON "Case"("asideUntil") WHERE ("closedAt" IS NULL);

CREATE TABLE "CaseViewer" (
    "staffId" TEXT NOT NULL,
    "caseId" TEXT NOT NULL,
    "seenAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "CaseViewer_pkey" PRIMARY KEY ("staffId")
);

-- A case on screen shows its conversation's newest messages.
CREATE FUNCTION notify_case_message() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_notify('desk_changes', 'cases') FROM "Case" WHERE "conversationId" = NEW."conversationId" AND "closedAt" IS NULL LIMIT 1;
  RETURN NULL;
END $$;
CREATE TRIGGER notify_cases AFTER INSERT ON "Message" FOR EACH ROW EXECUTE FUNCTION notify_case_message();

-- Sorts a pending refund into "Needs a manager". `limits` maps a currency to minor units.
-- It only labels: the limit itself is enforced in lib/refunds/approve-refund.ts, which counts the same refunds.
CREATE FUNCTION over_limit(refund_id text, limits jsonb) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN (
    SELECT sum(counted."amountMinor") > coalesce((limits ->> min(asked.currency))::bigint, -1)
    FROM "Refund" asked JOIN "Refund" counted USING ("orderId")
    WHERE asked.id = refund_id AND (
      counted.id = asked.id OR counted.status IN ('approved', 'paying', 'unknown', 'paid')
      OR (counted.status = 'pending' AND counted."firstApproverId" IS NOT NULL)));
END $$;
