ALTER TABLE "Customer" ADD COLUMN "chosenLocale" TEXT, ADD COLUMN "seenLocale" TEXT;

ALTER TABLE "Conversation" ADD COLUMN "readSeq" INTEGER NOT NULL DEFAULT 0;

-- Nobody knows which earlier answers were read, and marking them all as new would be untrue.
UPDATE "Conversation" c
SET "readSeq" = COALESCE((SELECT max(seq) FROM "Message" WHERE "conversationId" = c.id), 0);
