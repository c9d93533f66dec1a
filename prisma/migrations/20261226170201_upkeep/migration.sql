CREATE INDEX "Order_provider_latest" ON "Order"("provider", "updatedAt") WHERE ("provider" != 'manual');

ALTER TABLE "Installation" ADD COLUMN "erasuresOnDisk" INTEGER NOT NULL DEFAULT 0;
UPDATE "Installation" SET "erasuresOnDisk" = (SELECT count(*) FROM "Customer" WHERE "erasedAt" IS NOT NULL);
