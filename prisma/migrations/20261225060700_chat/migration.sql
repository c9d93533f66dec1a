CREATE TABLE "Attachment" (
    "id" TEXT NOT NULL,
    "customerId" TEXT NOT NULL,
    "conversationId" TEXT NOT NULL,
    "mediaType" TEXT NOT NULL,
    "bytes" BYTEA NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Attachment_pkey" PRIMARY KEY ("id")
);
CREATE INDEX "Attachment_conversationId_idx" ON "Attachment"("conversationId");
CREATE INDEX "Attachment_customerId_idx" ON "Attachment"("customerId");
ALTER TABLE "Attachment" ADD CONSTRAINT "Attachment_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "Conversation"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "Message" ADD COLUMN "attachmentId" TEXT;

CREATE TABLE "WidgetRotation" (
    "generation" SERIAL NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "WidgetRotation_pkey" PRIMARY KEY ("generation")
);

ALTER TABLE "Mail" ADD COLUMN "attempts" INTEGER NOT NULL DEFAULT 0, ADD COLUMN "retryAt" TIMESTAMP(3), ADD COLUMN "givenUpAt" TIMESTAMP(3);
CREATE INDEX "Mail_to_retry" ON "Mail"("retryAt") WHERE ("retryAt" IS NOT NULL);

-- What Prisma's schema cannot say.

CREATE TRIGGER notify_cases AFTER INSERT ON "Attachment" FOR EACH ROW EXECUTE FUNCTION notify_cases();
CREATE TRIGGER notify AFTER INSERT OR UPDATE OF "closedAt" ON "Case"
  FOR EACH ROW WHEN (NEW.kind = 'handoff') EXECUTE FUNCTION notify_customer();

-- For lib/views/order-list.ts. Under the C collation, the texts with one prefix stand together.
CREATE INDEX "Order_newest" ON "Order" (COALESCE("placedAt", '-infinity'), id);
CREATE INDEX "Order_by_number" ON "Order" ((lower(ltrim(id, '#')) COLLATE "C"), id);
CREATE INDEX "Customer_by_email" ON "Customer" ((lower(email) COLLATE "C"));
