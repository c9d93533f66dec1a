-- What was a case becomes a task, and a case now holds the tasks of one problem.
CREATE TABLE "Task" (
  "id" TEXT NOT NULL,
  "caseId" TEXT NOT NULL,
  "kind" "CaseKind" NOT NULL,
  "subjectId" TEXT NOT NULL,
  "customerId" TEXT NOT NULL,
  "orderId" TEXT,
  "refundId" TEXT,
  "conversationId" TEXT,
  "runId" TEXT,
  "summary" TEXT NOT NULL,
  "customerWords" TEXT,
  "request" JSONB,
  "openedAt" TIMESTAMP(3) NOT NULL,
  "closedAt" TIMESTAMP(3),
  "closedById" TEXT,
  "outcome" TEXT,
  CONSTRAINT "Task_pkey" PRIMARY KEY ("id")
);
INSERT INTO "Task"
SELECT id, id, kind, "subjectId", "customerId", "orderId", "refundId", "conversationId", "runId",
  summary, "customerWords", request, "openedAt", "closedAt", "closedById", outcome
FROM "Case";
CREATE UNIQUE INDEX "Task_one_open" ON "Task"("kind", "subjectId") WHERE ("closedAt" IS NULL);
CREATE INDEX "Task_declined" ON "Task"("openedAt" DESC) WHERE ("kind" = 'declined');
CREATE INDEX "Task_customerId_idx" ON "Task"("customerId");
CREATE INDEX "Task_orderId_idx" ON "Task"("orderId");
CREATE INDEX "Task_refundId_idx" ON "Task"("refundId");
CREATE INDEX "Task_conversationId_idx" ON "Task"("conversationId");

-- Open ones join by their order, then by their conversation. A refund's earlier steps follow it.
UPDATE "Task" t SET "caseId" = (SELECT min(id) FROM "Task"
  WHERE "orderId" = t."orderId" AND "customerId" = t."customerId" AND "closedAt" IS NULL)
WHERE "closedAt" IS NULL AND "orderId" IS NOT NULL;
UPDATE "Task" t SET "caseId" = (SELECT "caseId" FROM "Task"
  WHERE "conversationId" = t."conversationId" AND "closedAt" IS NULL
  ORDER BY "orderId" IS NULL, id DESC LIMIT 1)
WHERE "closedAt" IS NULL AND "orderId" IS NULL AND "conversationId" IS NOT NULL;
UPDATE "Task" t SET "caseId" = (SELECT "caseId" FROM "Task" WHERE "refundId" = t."refundId"
  ORDER BY "closedAt" DESC NULLS FIRST, id DESC LIMIT 1)
WHERE "closedAt" IS NOT NULL AND "refundId" IS NOT NULL;
CREATE INDEX "Task_caseId_idx" ON "Task"("caseId");

ALTER TABLE "Case" DROP COLUMN "subjectId", DROP COLUMN "runId", DROP COLUMN "customerWords",
  DROP COLUMN "request",
  ADD COLUMN "version" INTEGER NOT NULL DEFAULT 0,
  ADD COLUMN "withStaff" BOOLEAN NOT NULL DEFAULT false,
  ADD COLUMN "createdAt" TIMESTAMP(3),
  ADD COLUMN "taskId" TEXT;
DROP INDEX "Case_declined", "Case_refundId_idx";

-- An escalation used to end with its case. Only one that is still open becomes a hold.
UPDATE "Case" c SET "taskId" = c.id, "createdAt" = joined."createdAt",
  escalated = joined.escalated, "assigneeId" = coalesce(c."assigneeId", joined."assigneeId"),
  "conversationId" = coalesce(c."conversationId", joined."conversationId"),
  "asideUntil" = CASE WHEN joined.aside THEN c."asideUntil" END
FROM (
  SELECT t."caseId", min(old."openedAt") AS "createdAt",
    bool_or(old.escalated AND old."closedAt" IS NULL) AS escalated,
    bool_and(old."asideUntil" IS NOT NULL OR old."closedAt" IS NOT NULL) AS aside,
    max(old."assigneeId") AS "assigneeId", max(old."conversationId") AS "conversationId"
  FROM "Task" t JOIN "Case" old USING (id) GROUP BY 1) AS joined
WHERE joined."caseId" = c.id;
DELETE FROM "Case" WHERE "taskId" IS NULL;
ALTER TABLE "Case" ALTER COLUMN "taskId" SET NOT NULL, ALTER COLUMN "createdAt" SET NOT NULL;
ALTER TABLE "Task" ADD CONSTRAINT "Task_caseId_fkey" FOREIGN KEY ("caseId") REFERENCES "Case"("id")
  ON DELETE RESTRICT ON UPDATE CASCADE;

-- The task that a case shows: what holds money or a customer up comes first.
CREATE FUNCTION pressing_task(case_id text) RETURNS SETOF "Task" LANGUAGE sql STABLE AS $$
  SELECT * FROM "Task" WHERE "caseId" = case_id AND "closedAt" IS NULL
  ORDER BY array_position(ARRAY['order_change', 'failed_payout', 'refund', 'email', 'handoff',
    'review', 'manual_payout', 'declined'], kind::text), "openedAt", id
  LIMIT 1
$$;

UPDATE "Case" c SET ("taskId", kind, "refundId", summary, "conversationId") =
  (SELECT id, kind, "refundId", summary, coalesce("conversationId", c."conversationId")
    FROM pressing_task(c.id))
WHERE "closedAt" IS NULL;
UPDATE "Case" SET version = 1;

CREATE FUNCTION follow_task() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  shown "Task";
BEGIN
  PERFORM FROM "Case" WHERE id = NEW."caseId" FOR NO KEY UPDATE;
  SELECT * INTO shown FROM pressing_task(NEW."caseId");
  IF NOT FOUND THEN shown := NEW; END IF;
  UPDATE "Case" c SET version = version + 1, "taskId" = shown.id, kind = shown.kind,
    "refundId" = shown."refundId", summary = shown.summary, "openedAt" = shown."openedAt",
    "closedAt" = shown."closedAt", "closedById" = shown."closedById", outcome = shown.outcome,
    "orderId" = coalesce(c."orderId", NEW."orderId"),
    "conversationId" = coalesce(shown."conversationId", NEW."conversationId", c."conversationId"),
    "asideUntil" = NULL, "remindedAt" = CASE WHEN c."taskId" = shown.id THEN c."remindedAt" END,
    "withStaff" = c."withStaff" AND (TG_OP = 'INSERT' OR EXISTS (
      SELECT FROM "Task" WHERE "caseId" = c.id AND kind = 'handoff' AND "closedAt" IS NULL))
  WHERE id = NEW."caseId";
  RETURN NULL;
END $$;
CREATE TRIGGER follow_task AFTER INSERT OR UPDATE OF "closedAt" ON "Task"
  FOR EACH ROW EXECUTE FUNCTION follow_task();

DROP TRIGGER notify ON "Case";
CREATE TRIGGER notify AFTER INSERT OR UPDATE OF "closedAt" ON "Task"
  FOR EACH ROW WHEN (NEW.kind = 'handoff') EXECUTE FUNCTION notify_customer();

ALTER TABLE "Message" ADD COLUMN "caseId" TEXT;

CREATE TABLE "StaffNote" (
  "id" TEXT NOT NULL,
  "customerId" TEXT NOT NULL,
  "caseId" TEXT,
  "staffId" TEXT NOT NULL,
  "text" TEXT NOT NULL,
  "createdAt" TIMESTAMP(3) NOT NULL,
  CONSTRAINT "StaffNote_pkey" PRIMARY KEY ("id")
);
CREATE INDEX "StaffNote_customerId_idx" ON "StaffNote"("customerId");
