ALTER TABLE "Order" ADD COLUMN "formerPrints" TEXT[] DEFAULT ARRAY[]::TEXT[];
CREATE INDEX "ShopifyOrder_shopifyId_idx" ON "ShopifyOrder"("shopifyId");
