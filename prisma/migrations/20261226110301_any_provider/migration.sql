-- What held for Stripe's references holds for those of every provider.

DROP INDEX "Order_stripe_payment";
DROP INDEX "Refund_one_stripe_refund";
CREATE INDEX "Order_provider_payment" ON "Order"("paymentReference") WHERE ("provider" != 'manual');
CREATE UNIQUE INDEX "Refund_one_provider_refund" ON "Refund"("providerReference") WHERE ("provider" != 'manual');
