ALTER TABLE "Customer" ADD COLUMN "locale" TEXT;
ALTER TABLE "Conversation" ADD COLUMN "locale" TEXT;
ALTER TABLE "Message" ADD COLUMN "says" JSONB;
