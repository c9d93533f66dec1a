-- The same results for less work. A function in SQL that cannot be inlined is planned again in
-- every transaction.
CREATE OR REPLACE FUNCTION search_words(words text) RETURNS text[] LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
  RETURN ARRAY(SELECT DISTINCT left(word, 100)
    FROM regexp_split_to_table(lower(words), '[[:space:][:punct:]]+') AS word WHERE word <> '');
END $$;

CREATE OR REPLACE FUNCTION ms_between(earlier timestamp, later timestamp) RETURNS bigint
LANGUAGE plpgsql IMMUTABLE STRICT AS $$
BEGIN
  RETURN greatest(0, extract(epoch FROM later - earlier) * 1000)::bigint;
END $$;

-- Once a conversation is answered, nothing more that the desk says in it changes a figure.
CREATE FUNCTION follow_message() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF NEW.author IN ('customer', 'staff') OR NOT EXISTS (
    SELECT FROM "Counted" WHERE "subjectId" = NEW."conversationId" AND measure = 'answer_ms')
  THEN PERFORM count_contact(NEW."conversationId"); END IF;
  RETURN NULL;
END $$;
DROP TRIGGER count_contact ON "Message";
CREATE CONSTRAINT TRIGGER count_contact AFTER INSERT ON "Message" INITIALLY DEFERRED
  FOR EACH ROW EXECUTE FUNCTION follow_message();

-- Store credit counts towards an approval limit.
CREATE OR REPLACE FUNCTION over_limit(refund_id text, limits jsonb) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN (
    SELECT sum(counted."amountMinor") > coalesce((limits ->> min(asked.currency))::bigint, -1)
    FROM "Refund" asked JOIN "Refund" counted USING ("orderId")
    WHERE asked.id = refund_id AND (
      counted.id = asked.id OR counted.status IN ('approved', 'paying', 'unknown', 'paid')
      OR (counted.status = 'pending' AND counted."firstApproverId" IS NOT NULL)
      OR counted."settledAs" = 'store_credit'));
END $$;
