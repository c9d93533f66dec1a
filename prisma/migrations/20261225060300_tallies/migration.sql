-- The dashboard's daily totals, and the indexes of the lists that its figures open.

CREATE TABLE "Tally" (
    "measure" TEXT NOT NULL,
    "day" DATE NOT NULL,
    "currency" TEXT NOT NULL,
    "sample" BOOLEAN NOT NULL,
    "label" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "total" BIGINT NOT NULL,

    CONSTRAINT "Tally_pkey" PRIMARY KEY ("measure","day","currency","sample","label")
);

CREATE TABLE "TallyChange" (
    "seq" BIGSERIAL NOT NULL,
    "measure" TEXT NOT NULL,
    "day" DATE NOT NULL,
    "currency" TEXT NOT NULL,
    "sample" BOOLEAN NOT NULL,
    "label" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "total" BIGINT NOT NULL,

    CONSTRAINT "TallyChange_pkey" PRIMARY KEY ("seq")
);

-- The values in one band differ by less than a tenth.
CREATE FUNCTION tally_band(value bigint) RETURNS text LANGUAGE sql IMMUTABLE AS $$
  SELECT CASE WHEN value < 1 THEN -1 ELSE floor(ln(value::float8) / ln(1.1::float8))::int END::text
$$;

CREATE FUNCTION tally_run(run "Run", sign int) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO "TallyChange" (measure, day, currency, sample, label, count, total)
  SELECT measure, run."createdAt"::date, run.currency, run.scripted, label, sign, sign * run."costNano"
  FROM (VALUES
    ('spend', CASE WHEN run."costEstimated" THEN 'estimated' ELSE 'exact' END),
    ('stop', run."stopReason"::text),
    ('mode', run.mode),
    ('run_cost', CASE WHEN run."modelCalls" > 0 OR run."costNano" > 0 THEN tally_band(run."costNano") END),
    ('first_run', CASE WHEN NOT EXISTS (
      SELECT FROM "Run" WHERE "conversationId" = run."conversationId" AND "messageSeq" < run."messageSeq") THEN '' END)
  ) AS measures (measure, label)
  WHERE label IS NOT NULL;
END $$;

-- A run counts once it has ended. A later change, such as a call settled late, takes the old figures out.
CREATE FUNCTION follow_ended_run() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF OLD.state = 'ended' THEN PERFORM tally_run(OLD, -1); END IF;
  IF NEW.state = 'ended' THEN PERFORM tally_run(NEW, 1); END IF;
  RETURN NULL;
END $$;
CREATE TRIGGER tally_insert AFTER INSERT ON "Run"
  FOR EACH ROW WHEN (NEW.state = 'ended') EXECUTE FUNCTION follow_ended_run();
CREATE TRIGGER tally_update
  AFTER UPDATE OF state, "stopReason", mode, currency, scripted, "costNano", "costEstimated", "modelCalls", "createdAt" ON "Run"
  FOR EACH ROW WHEN ('ended' IN (OLD.state, NEW.state)) EXECUTE FUNCTION follow_ended_run();

CREATE FUNCTION follow_decision() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO "TallyChange" (measure, day, currency, sample, label, count, total)
  SELECT 'decision_ms', decided::date, '', false, tally_band(wait_ms), sign, sign * wait_ms
  FROM (VALUES (-1, OLD."createdAt", OLD."decidedAt"), (1, NEW."createdAt", NEW."decidedAt")) AS sides (sign, asked, decided),
    LATERAL (SELECT greatest(0, extract(epoch FROM decided - asked) * 1000)::bigint AS wait_ms) AS waited
  WHERE decided IS NOT NULL;
  RETURN NULL;
END $$;
CREATE TRIGGER tally_insert AFTER INSERT ON "Refund"
  FOR EACH ROW WHEN (NEW."decidedAt" IS NOT NULL) EXECUTE FUNCTION follow_decision();
CREATE TRIGGER tally_update AFTER UPDATE OF "decidedAt", "createdAt" ON "Refund"
  FOR EACH ROW EXECUTE FUNCTION follow_decision();

CREATE FUNCTION follow_ledger() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO "TallyChange" (measure, day, currency, sample, label, count, total)
  SELECT NEW.kind::text, NEW.at::date, NEW.currency, NEW.provider = 'demo', reason, 1, NEW."amountMinor"
  FROM "Refund" WHERE id = NEW."refundId";
  RETURN NULL;
END $$;
CREATE TRIGGER tally_insert AFTER INSERT ON "LedgerEntry" FOR EACH ROW EXECUTE FUNCTION follow_ledger();

DROP INDEX "Run_createdAt_idx";
CREATE INDEX "Run_createdAt_id_idx" ON "Run"("createdAt", "id");
CREATE INDEX "Run_stopReason_createdAt_idx" ON "Run"("stopReason", "createdAt");
CREATE INDEX "Run_mode_createdAt_idx" ON "Run"("mode", "createdAt");
CREATE INDEX "Run_taskClass_createdAt_idx" ON "Run"("taskClass", "createdAt");
CREATE INDEX "Run_costNano_idx" ON "Run"("costNano");
CREATE INDEX "Run_estimated" ON "Run"("createdAt") WHERE ("costEstimated" = true);
CREATE INDEX "Refund_decidedAt_id_idx" ON "Refund"("decidedAt", "id");

-- Search in the audit log. Full-text parsing would read "refund.approved" as a host and "R-318" as a negative number.

-- Words are cut short because an index entry has a size limit, and a long note must not fail the decision that it records.
CREATE FUNCTION search_words(words text) RETURNS text[] LANGUAGE sql IMMUTABLE AS $$
  SELECT ARRAY(SELECT DISTINCT left(word, 100) FROM regexp_split_to_table(lower(words), '[[:space:][:punct:]]+') AS word WHERE word <> '')
$$;

CREATE FUNCTION index_audit_entry() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.words := search_words(concat_ws(' ', NEW.action, NEW."actorName", NEW."actorId", NEW."subjectId", (
    SELECT string_agg(value #>> '{}', ' ') FROM jsonb_path_query(NEW.detail, 'strict $.**') AS value
    WHERE jsonb_typeof(value) IN ('string', 'number'))));
  RETURN NEW;
END $$;

ALTER TABLE "AuditEntry" ADD COLUMN "words" TEXT[];
CREATE TRIGGER index_words BEFORE INSERT ON "AuditEntry" FOR EACH ROW EXECUTE FUNCTION index_audit_entry();

DROP INDEX "AuditEntry_at_idx";
CREATE INDEX "AuditEntry_at_seq_idx" ON "AuditEntry"("at", "seq");
CREATE INDEX "AuditEntry_action_at_idx" ON "AuditEntry"("action", "at");
CREATE INDEX "AuditEntry_actorId_at_idx" ON "AuditEntry"("actorId", "at");
-- Every search reads the whole pending list, so it is kept short.
CREATE INDEX "AuditEntry_words_idx" ON "AuditEntry" USING GIN ("words") WITH (gin_pending_list_limit = 256);
