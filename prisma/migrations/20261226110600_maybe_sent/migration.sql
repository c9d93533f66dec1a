ALTER TABLE "Refund" ADD COLUMN "maybeSentMinor" BIGINT;
