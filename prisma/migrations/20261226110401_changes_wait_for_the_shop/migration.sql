ALTER TYPE "ChangeStatus" ADD VALUE 'restoring' BEFORE 'restored';

ALTER TABLE "OrderChange" ADD COLUMN "eventId" TEXT, ALTER COLUMN "runId" DROP NOT NULL;

CREATE INDEX "OrderChange_awaiting" ON "OrderChange"("eventId") WHERE ("eventId" IS NOT NULL);
