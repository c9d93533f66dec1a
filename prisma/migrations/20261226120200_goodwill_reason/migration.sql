ALTER TABLE "Refund" ADD COLUMN "goodwillReason" TEXT;
