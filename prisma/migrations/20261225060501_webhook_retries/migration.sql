CREATE INDEX "WebhookDelivery_nextAttemptAt_idx" ON "WebhookDelivery"("nextAttemptAt");

CREATE TABLE "WebhookRotation" (
    "generation" SERIAL NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "WebhookRotation_pkey" PRIMARY KEY ("generation")
);
