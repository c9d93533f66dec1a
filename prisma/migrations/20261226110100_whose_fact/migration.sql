ALTER TABLE "Order"
  ADD COLUMN "shippedAt" TIMESTAMP(3),
  ADD COLUMN "shippingTaxMinor" BIGINT,
  ADD COLUMN "shippingDiscountMinor" BIGINT,
  ADD COLUMN "taxIncluded" BOOLEAN,
  ADD COLUMN "tracking" JSONB NOT NULL DEFAULT '[]',
  ADD COLUMN "country" TEXT,
  ADD COLUMN "postcode" TEXT,
  ADD COLUMN "disputed" BOOLEAN NOT NULL DEFAULT false,
  ADD COLUMN "known" JSONB NOT NULL DEFAULT '{}',
  ADD COLUMN "sourceAt" TIMESTAMP(3),
  ADD COLUMN "shopState" JSONB;

-- A bare date was stored as midnight UTC.
UPDATE "Order" SET known = jsonb_build_object('days', array_remove(ARRAY[
    CASE WHEN "placedAt"::time = '00:00' THEN 'placedAt' END,
    CASE WHEN "promisedAt"::time = '00:00' THEN 'promisedAt' END,
    CASE WHEN "deliveredAt"::time = '00:00' THEN 'deliveredAt' END,
    CASE WHEN "returnedAt"::time = '00:00' THEN 'returnedAt' END], NULL))
WHERE '00:00' IN ("placedAt"::time, "promisedAt"::time, "deliveredAt"::time, "returnedAt"::time);

-- Shopify's export says when an order was sent, and that was stored as its delivery.
UPDATE "Order" SET known = known || '{"dispatchOnly": true}'
WHERE status = 'delivered' AND id IN (SELECT "orderId" FROM "ShopifyOrder");

-- Where the desk's own change stands, the shop last said what the first such change began from.
UPDATE "Order" o SET "shopState" = jsonb_build_object('status', c."fromStatus",
  'startsAt', to_char(c."fromStartsAt", 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'))
FROM (SELECT DISTINCT ON ("orderId") * FROM "OrderChange" WHERE status = 'done'
  ORDER BY "orderId", "createdAt") c
WHERE c."orderId" = o.id AND EXISTS (
  SELECT FROM "OrderChange" d WHERE d."orderId" = o.id AND d.status = 'done'
    AND CASE d.kind WHEN 'cancel' THEN o.status = 'cancelled' ELSE o."startsAt" = d."toStartsAt" END);

CREATE TABLE "GoodsReturn" (
  "orderId" TEXT NOT NULL,
  "at" TIMESTAMP(3) NOT NULL,
  CONSTRAINT "GoodsReturn_pkey" PRIMARY KEY ("orderId")
);
INSERT INTO "GoodsReturn"
SELECT "subjectId", max(at) FROM "AuditEntry" WHERE action = 'order.returned' GROUP BY 1;

CREATE TYPE "OutsideSource" AS ENUM ('provider', 'sheet', 'shop', 'settled');
ALTER TABLE "OutsideRefund" DROP CONSTRAINT "OutsideRefund_pkey",
  ADD COLUMN "source" "OutsideSource" NOT NULL DEFAULT 'provider',
  ADD CONSTRAINT "OutsideRefund_pkey" PRIMARY KEY ("id", "orderId");
CREATE INDEX "OutsideRefund_orderId_idx" ON "OutsideRefund"("orderId");
INSERT INTO "OutsideRefund" (id, "orderId", source, "amountMinor", "seenAt")
SELECT 'settled', id, 'settled', "refundedElsewhereMinor", "updatedAt" FROM "Order" o
WHERE "refundedElsewhereMinor" >
  (SELECT coalesce(sum("amountMinor"), 0) FROM "OutsideRefund" WHERE "orderId" = o.id);

ALTER TABLE "Refund" ADD COLUMN "asked" JSONB, ADD COLUMN "apart" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Refund" ADD CONSTRAINT "Refund_apart_only_by_hand"
  CHECK (NOT apart OR provider = 'manual');

DROP TRIGGER follow_refund ON "Refund";
CREATE TRIGGER follow_refund AFTER INSERT OR UPDATE OF status, "amountMinor" ON "Refund"
  FOR EACH ROW WHEN (NOT NEW.apart) EXECUTE FUNCTION follow_refund();
