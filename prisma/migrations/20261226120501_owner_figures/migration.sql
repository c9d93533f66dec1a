-- The owner's figures. Each conversation or case that one counts is a row here, and a trigger adds
-- the rows to the daily totals, so a figure and its list cannot differ.
CREATE TABLE "Counted" (
  "subjectId" TEXT NOT NULL,
  "measure" TEXT NOT NULL,
  "label" TEXT NOT NULL,
  "sample" BOOLEAN NOT NULL,
  "day" DATE NOT NULL,
  "currency" TEXT NOT NULL,
  "total" BIGINT NOT NULL,
  CONSTRAINT "Counted_pkey" PRIMARY KEY ("subjectId", "measure", "label")
);
CREATE INDEX "Counted_measure_sample_day_subjectId_idx"
  ON "Counted"("measure", "sample", "day", "subjectId");
CREATE INDEX "Tally_measure_label_day_idx" ON "Tally"("measure", "label", "day");

CREATE FUNCTION follow_counted() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF OLD IS NOT DISTINCT FROM NEW THEN RETURN NULL; END IF;
  INSERT INTO "TallyChange" (measure, day, currency, sample, label, count, total)
  SELECT measure, day, currency, sample,
    CASE WHEN right(measure, 3) = '_ms' THEN tally_band(total) ELSE label END, sign, sign * total
  FROM (SELECT -1 AS sign, OLD.* UNION ALL SELECT 1, NEW.*) AS sides WHERE measure IS NOT NULL;
  RETURN NULL;
END $$;
CREATE TRIGGER tally AFTER INSERT OR UPDATE OR DELETE ON "Counted"
  FOR EACH ROW EXECUTE FUNCTION follow_counted();

-- Makes `wanted` the subject's only rows, and touches none that is already right.
CREATE FUNCTION set_counted(subject text, wanted "Counted"[]) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM "Counted" c WHERE "subjectId" = subject AND c <> ALL (wanted);
  INSERT INTO "Counted" SELECT * FROM unnest(wanted) ON CONFLICT DO NOTHING;
END $$;

-- A zone that the database does not know must not fail an order or a message.
CREATE FUNCTION shop_zone() RETURNS text LANGUAGE plpgsql STABLE AS $$
DECLARE
  zone_name text := (SELECT overrides #>> '{shop,time_zone}' FROM "SettingsVersion"
    ORDER BY version DESC LIMIT 1);
BEGIN
  PERFORM now() AT TIME ZONE zone_name;
  RETURN coalesce(zone_name, 'UTC');
EXCEPTION WHEN invalid_parameter_value THEN RETURN 'UTC';
END $$;

CREATE FUNCTION day_in(moment timestamp, zone_name text) RETURNS date LANGUAGE sql STABLE AS $$
  SELECT (moment AT TIME ZONE 'UTC' AT TIME ZONE zone_name)::date
$$;

CREATE FUNCTION ms_between(earlier timestamp, later timestamp) RETURNS bigint
LANGUAGE sql IMMUTABLE STRICT AS $$
  SELECT greatest(0, extract(epoch FROM later - earlier) * 1000)::bigint
$$;

-- As it can be typed in a search, and short enough for one.
CREATE FUNCTION product_label(item jsonb) RETURNS text LANGUAGE sql IMMUTABLE AS $$
  SELECT btrim(left(regexp_replace(coalesce(item->>'name', ''), '\s+', ' ', 'g'), 70))
$$;

CREATE FUNCTION count_contact(conversation text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  began timestamp := (SELECT min("createdAt") FILTER (WHERE author = 'customer') FROM "Message"
    WHERE "conversationId" = conversation);
  contact "Counted";
  by_anyone timestamp;
  by_person timestamp;
  handed_over boolean;
  waits boolean;
BEGIN
  IF began IS NULL THEN RETURN; END IF;
  -- Also the lock that makes two transactions count one after the other.
  INSERT INTO "Counted" VALUES (conversation, 'contact', '',
    coalesce((SELECT bool_or(scripted) FROM "Run" WHERE "conversationId" = conversation), false)
      OR coalesce((SELECT bool_or(provider = 'demo') FROM (
        SELECT provider FROM "Order" WHERE "customerId" =
          (SELECT "customerId" FROM "Conversation" WHERE id = conversation) LIMIT 20) AS some_orders),
        false),
    day_in(began, shop_zone()), '', 0)
  ON CONFLICT ("subjectId", measure, label)
    DO UPDATE SET sample = "Counted".sample OR excluded.sample
  RETURNING * INTO contact;
  SELECT min("createdAt"), min("createdAt") FILTER (WHERE author = 'staff')
  INTO by_anyone, by_person FROM "Message"
  WHERE "conversationId" = conversation AND author <> 'customer' AND "createdAt" >= began;
  SELECT bool_or(kind = 'handoff'), bool_or("closedAt" IS NULL AND kind <> 'declined')
  INTO handed_over, waits FROM "Task" WHERE "conversationId" = conversation;
  PERFORM set_counted(conversation, contact || ARRAY(
    SELECT (conversation, measure, '', contact.sample, contact.day, '', total)::"Counted"
    FROM (VALUES
      ('settled', CASE WHEN by_anyone IS NOT NULL AND by_person IS NULL AND waits IS NOT TRUE
        AND handed_over IS NOT TRUE THEN 0 END),
      ('answer_ms', ms_between(began, CASE WHEN handed_over THEN by_person ELSE by_anyone END)),
      ('person_ms', ms_between(began, by_person))
    ) AS measures (measure, total) WHERE total IS NOT NULL));
END $$;

CREATE FUNCTION follow_contact() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM count_contact(NEW."conversationId");
  RETURN NULL;
END $$;
-- Deferred, so that its lock comes after those on the conversation, the order and the case.
CREATE CONSTRAINT TRIGGER count_contact AFTER INSERT ON "Message" INITIALLY DEFERRED
  FOR EACH ROW EXECUTE FUNCTION follow_contact();
CREATE CONSTRAINT TRIGGER count_contact AFTER INSERT OR UPDATE OF "closedAt" ON "Task"
  INITIALLY DEFERRED
  FOR EACH ROW WHEN (NEW."conversationId" IS NOT NULL) EXECUTE FUNCTION follow_contact();

-- A case counts once in each figure, on the day of its first payment that belongs there. Its
-- refunds share an order, whose lock the payer holds.
CREATE FUNCTION count_paid_case(case_id text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  opened timestamp := (SELECT "createdAt" FROM "Case" WHERE id = case_id);
  refund_ids text[] := ARRAY(SELECT "refundId" FROM "Task" WHERE "caseId" = case_id);
BEGIN
  PERFORM set_counted(case_id, ARRAY(
    SELECT (case_id, measure, label, bool_and(r.provider = 'demo'), min(paid.day)::date,
      min(CASE WHEN measure = 'goodwill' THEN r.currency ELSE '' END),
      CASE measure WHEN 'payment_ms' THEN ms_between(opened, min(paid.at))
        WHEN 'goodwill' THEN sum(paid.minor) ELSE 0 END)::"Counted"
    FROM "Refund" r,
      LATERAL (SELECT min(at) AS at, min(day) AS day, sum("amountMinor") AS minor
        FROM "LedgerEntry" WHERE "refundId" = r.id) AS paid,
      LATERAL (
        VALUES ('payment_ms', ''), ('reason', r.reason)
        UNION SELECT 'goodwill', coalesce(r."goodwillReason", 'not_stated')
          WHERE r.reason = 'goodwill'
        UNION SELECT 'product', product_label(item) FROM jsonb_array_elements(r.items) AS item
          WHERE item->>'line_id' <> '(shipping)'
      ) AS measures (measure, label)
    WHERE (r.id = ANY (refund_ids) OR r."replacesId" = ANY (refund_ids)) AND paid.minor > 0
    GROUP BY measure, label));
END $$;

CREATE FUNCTION follow_paid_case() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM count_paid_case("caseId") FROM (
    SELECT DISTINCT "caseId" FROM "Task" WHERE "refundId" = ANY (ARRAY[NEW."refundId",
      (SELECT "replacesId" FROM "Refund" WHERE id = NEW."refundId")])) AS cases;
  RETURN NULL;
END $$;
CREATE TRIGGER count_case AFTER INSERT ON "LedgerEntry"
  FOR EACH ROW EXECUTE FUNCTION follow_paid_case();

-- What refund rates are divided by: orders, and orders that hold each product.
CREATE FUNCTION order_measures(lines jsonb) RETURNS TABLE (measure text, label text)
LANGUAGE sql IMMUTABLE AS $$
  SELECT 'ordered', ''
  UNION SELECT 'sold', product_label(line) FROM jsonb_path_query(lines, '$[*]') AS line
$$;

CREATE FUNCTION follow_new_orders() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  zone_name text := shop_zone();
BEGIN
  INSERT INTO "TallyChange" (measure, day, currency, sample, label, count, total)
  SELECT measure, order_day("placedAt", known, zone_name), '', provider = 'demo', label, count(*), 0
  FROM added, order_measures(lines) WHERE "placedAt" IS NOT NULL GROUP BY 1, 2, 4, 5;
  RETURN NULL;
END $$;

CREATE FUNCTION follow_changed_order() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  zone_name text := shop_zone();
BEGIN
  INSERT INTO "TallyChange" (measure, day, currency, sample, label, count, total)
  SELECT measure, order_day("placedAt", known, zone_name), '', provider = 'demo', label, sum(sign), 0
  FROM (SELECT -1 AS sign, OLD.* UNION ALL SELECT 1, NEW.*) AS sides, order_measures(lines)
  WHERE "placedAt" IS NOT NULL GROUP BY 1, 2, 4, 5 HAVING sum(sign) <> 0;
  RETURN NULL;
END $$;

-- A date without a time is stored as midnight UTC, and is that date in every zone.
CREATE FUNCTION order_day(placed timestamp, known jsonb, zone_name text) RETURNS date
LANGUAGE sql STABLE AS $$
  SELECT day_in(placed, CASE WHEN known->'days' @> '"placedAt"' THEN 'UTC' ELSE zone_name END)
$$;

CREATE TRIGGER tally_insert AFTER INSERT ON "Order" REFERENCING NEW TABLE AS added
  FOR EACH STATEMENT EXECUTE FUNCTION follow_new_orders();
CREATE TRIGGER tally_update AFTER UPDATE OF "placedAt", known, provider, lines ON "Order"
  FOR EACH ROW WHEN ((OLD."placedAt", OLD.known, OLD.provider, OLD.lines)
    IS DISTINCT FROM (NEW."placedAt", NEW.known, NEW.provider, NEW.lines))
  EXECUTE FUNCTION follow_changed_order();

INSERT INTO "TallyChange" (measure, day, currency, sample, label, count, total)
SELECT measure, order_day("placedAt", known, (SELECT shop_zone())), '', provider = 'demo', label,
  count(*), 0
FROM "Order", order_measures(lines) WHERE "placedAt" IS NOT NULL GROUP BY 1, 2, 4, 5;
DO $$ BEGIN
  PERFORM count_contact(id) FROM "Conversation";
  PERFORM count_paid_case(id) FROM "Case";
END $$;
