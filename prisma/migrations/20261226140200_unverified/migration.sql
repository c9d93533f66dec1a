ALTER TABLE "Conversation" ADD COLUMN "unverified" BOOLEAN NOT NULL DEFAULT false,
  ADD COLUMN "namedOrder" TEXT, ADD COLUMN "namedPostcode" TEXT;
ALTER TABLE "Refund" ADD COLUMN "unverified" BOOLEAN NOT NULL DEFAULT false;
