ALTER TABLE "Message" ADD COLUMN "refusedOrderId" TEXT;
