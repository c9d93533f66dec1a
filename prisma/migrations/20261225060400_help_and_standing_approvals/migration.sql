ALTER TABLE "HelpPage" ADD COLUMN "version" INTEGER NOT NULL DEFAULT 1, ADD COLUMN "words" tsvector;

CREATE FUNCTION index_help_page() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.words := setweight(to_tsvector('english', NEW.title), 'A') || to_tsvector('english', NEW.body);
  RETURN NEW;
END $$;
CREATE TRIGGER index_help_page BEFORE INSERT OR UPDATE ON "HelpPage" FOR EACH ROW EXECUTE FUNCTION index_help_page();

CREATE TABLE "HelpPageVersion" (
    "id" TEXT NOT NULL,
    "pageId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "deleted" BOOLEAN NOT NULL DEFAULT false,
    "author" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "HelpPageVersion_pkey" PRIMARY KEY ("id")
);
CREATE UNIQUE INDEX "HelpPageVersion_pageId_version_key" ON "HelpPageVersion"("pageId", "version");

CREATE TABLE "StandingApproval" (
    "id" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "settingsVersion" INTEGER NOT NULL,
    "managerId" TEXT NOT NULL,
    "managerLeft" BOOLEAN NOT NULL DEFAULT false,
    "caps" JSONB NOT NULL,
    "reviewEvery" INTEGER NOT NULL,
    "approvedCount" INTEGER NOT NULL DEFAULT 0,
    "givenAt" TIMESTAMP(3) NOT NULL,
    "endedAt" TIMESTAMP(3),
    "endedWhy" TEXT,

    CONSTRAINT "StandingApproval_pkey" PRIMARY KEY ("id")
);
CREATE UNIQUE INDEX "StandingApproval_one_live" ON "StandingApproval"("reason") WHERE ("endedAt" IS NULL);

CREATE TABLE "StandingDecision" (
    "refundId" TEXT NOT NULL,
    "approvalId" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "customerId" TEXT NOT NULL,
    "currency" TEXT NOT NULL,
    "amountMinor" BIGINT NOT NULL,
    "leftWhy" TEXT,
    "at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "StandingDecision_pkey" PRIMARY KEY ("refundId")
);
CREATE INDEX "StandingDecision_reason_at_idx" ON "StandingDecision"("reason", "at");
CREATE INDEX "StandingDecision_customerId_idx" ON "StandingDecision"("customerId");
ALTER TABLE "StandingDecision" ADD CONSTRAINT "StandingDecision_approvalId_fkey"
  FOREIGN KEY ("approvalId") REFERENCES "StandingApproval"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

CREATE FUNCTION follow_manager() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE "StandingApproval" SET "managerLeft" = true WHERE "managerId" = NEW.id AND "endedAt" IS NULL;
  RETURN NULL;
END $$;
CREATE TRIGGER follow_manager AFTER UPDATE OF role, disabled ON "Staff"
  FOR EACH ROW WHEN (NEW.disabled OR NEW.role = 'support') EXECUTE FUNCTION follow_manager();

CREATE INDEX "Refund_reason_createdAt_idx" ON "Refund"("reason", "createdAt");
