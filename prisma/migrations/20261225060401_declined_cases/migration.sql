CREATE INDEX "Case_declined" ON "Case"("openedAt" DESC) WHERE ("kind" = 'declined');
