ALTER TYPE "PaymentProvider" ADD VALUE 'shopify';

ALTER TABLE "Order" ADD COLUMN "shopReference" TEXT, ADD COLUMN "shopPaid" JSONB;

ALTER TABLE "OrderChange" ADD COLUMN "sendAt" TIMESTAMP(3), ADD COLUMN "sentAt" TIMESTAMP(3),
  ADD COLUMN "jobId" TEXT, ADD COLUMN "shopRefusal" TEXT, ADD COLUMN "lookedAt" TIMESTAMP(3);
CREATE INDEX "OrderChange_for_the_shop" ON "OrderChange"("status") WHERE ("sendAt" IS NOT NULL);

CREATE TABLE "ShopSync" (
  "address" TEXT NOT NULL,
  "since" TIMESTAMP(3) NOT NULL,
  "cursor" TEXT,
  "passBeganAt" TIMESTAMP(3),
  "newestAt" TIMESTAMP(3),
  "caughtUpAt" TIMESTAMP(3),
  "turnAt" TIMESTAMP(3),
  "leaseUntil" TIMESTAMP(3),
  "failures" INTEGER NOT NULL DEFAULT 0,
  "lastError" TEXT,
  "access" JSONB,
  "inspectAt" TIMESTAMP(3),
  CONSTRAINT "ShopSync_pkey" PRIMARY KEY ("address")
);

CREATE TABLE "ShopSkip" (
  "reference" TEXT NOT NULL,
  "name" TEXT NOT NULL,
  "why" TEXT NOT NULL,
  "at" TIMESTAMP(3) NOT NULL,
  CONSTRAINT "ShopSkip_pkey" PRIMARY KEY ("reference")
);
