CREATE TABLE "Import" (
    "id" TEXT NOT NULL,
    "fileName" TEXT,
    "format" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "expected" INTEGER NOT NULL,
    "created" INTEGER NOT NULL DEFAULT 0,
    "updated" INTEGER NOT NULL DEFAULT 0,
    "unchanged" INTEGER NOT NULL DEFAULT 0,
    "skippedCount" INTEGER NOT NULL DEFAULT 0,
    "startedAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,
    "finishedAt" TIMESTAMP(3),

    CONSTRAINT "Import_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "SkippedRow" (
    "importId" TEXT NOT NULL,
    "row" INTEGER NOT NULL,
    "orderId" TEXT,
    "message" TEXT NOT NULL,

    CONSTRAINT "SkippedRow_pkey" PRIMARY KEY ("importId","row")
);

CREATE TABLE "ColumnMapping" (
    "headersKey" TEXT NOT NULL,
    "mapping" JSONB NOT NULL,

    CONSTRAINT "ColumnMapping_pkey" PRIMARY KEY ("headersKey")
);

CREATE TABLE "ShopifyOrder" (
    "name" TEXT NOT NULL,
    "shopifyId" TEXT NOT NULL,
    "orderId" TEXT NOT NULL,

    CONSTRAINT "ShopifyOrder_pkey" PRIMARY KEY ("name","shopifyId")
);

ALTER TABLE "SkippedRow" ADD CONSTRAINT "SkippedRow_importId_fkey" FOREIGN KEY ("importId") REFERENCES "Import"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "WebhookDelivery" ADD COLUMN "nextAttemptAt" TIMESTAMP(3);
