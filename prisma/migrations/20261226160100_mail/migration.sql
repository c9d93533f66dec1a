ALTER TABLE "Mail" ADD COLUMN     "automatic" BOOLEAN NOT NULL DEFAULT true,
ADD COLUMN     "conversationId" TEXT,
ADD COLUMN     "customerId" TEXT,
ADD COLUMN     "parents" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "reportedAt" TIMESTAMP(3);

ALTER TABLE "Message" ADD COLUMN     "awaitsMail" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "byMail" BOOLEAN NOT NULL DEFAULT false;

ALTER TABLE "Run" ADD COLUMN     "byMail" BOOLEAN NOT NULL DEFAULT false;

CREATE TABLE "ReceivedMail" (
    "id" TEXT NOT NULL,
    "from" TEXT,
    "subject" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "messageId" TEXT,
    "parents" TEXT[],
    "verified" BOOLEAN NOT NULL,
    "setAside" TEXT,
    "problem" TEXT,
    "filesLeftOut" TEXT[],
    "customerId" TEXT,
    "conversationId" TEXT,
    "messageSeq" INTEGER,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "ReceivedMail_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Mailbox" (
    "id" TEXT NOT NULL,
    "connectedAt" TIMESTAMP(3) NOT NULL,
    "oldMail" TEXT[],
    "uidValidity" BIGINT,
    "lastUid" BIGINT NOT NULL DEFAULT 0,
    "renumberedTo" BIGINT NOT NULL DEFAULT 0,
    "failingSince" TIMESTAMP(3),
    "lastError" TEXT,

    CONSTRAINT "Mailbox_pkey" PRIMARY KEY ("id")
);

CREATE INDEX "ReceivedMail_customerId_createdAt_idx" ON "ReceivedMail"("customerId", "createdAt");

CREATE INDEX "ReceivedMail_conversationId_idx" ON "ReceivedMail"("conversationId");

CREATE INDEX "ReceivedMail_set_aside" ON "ReceivedMail"("createdAt") WHERE ("conversationId" IS NULL);

CREATE INDEX "Mail_customerId_idx" ON "Mail"("customerId");

CREATE INDEX "Mail_conversationId_idx" ON "Mail"("conversationId");

CREATE INDEX "Mail_undelivered" ON "Mail"("givenUpAt") WHERE ("givenUpAt" IS NOT NULL);

CREATE INDEX "Message_to_mail" ON "Message"("conversationId") WHERE ("awaitsMail" = true);

-- A conversation is on the channel that its customer last wrote by. The answer to a mail is a mail
-- even if they have since opened the chat.
CREATE FUNCTION is_on_mail(conversation text, run text) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN EXISTS (SELECT FROM "Run" WHERE id = run AND "byMail") OR coalesce((
    SELECT "byMail" FROM "Message" WHERE "conversationId" = conversation AND author = 'customer'
    ORDER BY seq DESC LIMIT 1), false);
END $$;
