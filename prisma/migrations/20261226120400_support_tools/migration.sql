ALTER TABLE "Customer" ADD COLUMN "alwaysCheck" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Refund" ADD COLUMN "viaLink" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Conversation" ADD COLUMN "awaitsAnswer" BOOLEAN NOT NULL DEFAULT false,
  ADD COLUMN "answerForId" TEXT, ADD COLUMN "aboutOrderId" TEXT;

CREATE TABLE "OrderLink" (
  "orderId" TEXT NOT NULL REFERENCES "Order" (id) ON DELETE CASCADE ON UPDATE CASCADE,
  "customerId" TEXT NOT NULL REFERENCES "Customer" (id) ON DELETE RESTRICT ON UPDATE CASCADE,
  "createdAt" TIMESTAMP(3) NOT NULL,
  PRIMARY KEY ("orderId", "customerId")
);
CREATE INDEX "OrderLink_customerId_idx" ON "OrderLink" ("customerId");

CREATE TABLE "SavedReply" (
  id TEXT PRIMARY KEY,
  version INTEGER NOT NULL DEFAULT 1,
  title TEXT NOT NULL,
  text TEXT NOT NULL
);
CREATE UNIQUE INDEX "SavedReply_title_key" ON "SavedReply" (title);

-- What people who are already disabled still hold goes back to the queue.
UPDATE "Case" SET "assigneeId" = NULL, "asideUntil" = NULL, version = version + 1
WHERE "closedAt" IS NULL AND "assigneeId" IN (SELECT id FROM "Staff" WHERE disabled);
UPDATE "Conversation" SET "takenOverById" = NULL
WHERE "takenOverById" IN (SELECT id FROM "Staff" WHERE disabled);
