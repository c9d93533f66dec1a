-- The inbox's search. These index expressions and keep no copy, so erased words are not found.
-- Every search reads an index's whole pending list, so it is kept short.
CREATE INDEX "Message_words" ON "Message" USING GIN (search_words(text))
  WITH (gin_pending_list_limit = 64) WHERE author <> 'desk' AND text NOT IN ('', '[removed]');
CREATE INDEX "StaffNote_words" ON "StaffNote" USING GIN (search_words(text))
  WITH (gin_pending_list_limit = 64);
CREATE INDEX "Task_words" ON "Task" USING GIN (search_words("customerWords"))
  WITH (gin_pending_list_limit = 64) WHERE "customerWords" IS NOT NULL;
CREATE INDEX "Customer_words" ON "Customer" USING GIN (search_words(name))
  WITH (gin_pending_list_limit = 64) WHERE name IS NOT NULL;

CREATE FUNCTION plain_postcode(postcode text) RETURNS text LANGUAGE sql IMMUTABLE AS $$
  SELECT left(translate(upper(postcode), ' -', ''), 100)
$$;
CREATE INDEX "Order_postcode" ON "Order" (plain_postcode(postcode)) WHERE postcode IS NOT NULL;

CREATE INDEX "Task_queue" ON "Task"("kind", "openedAt", "caseId") WHERE ("closedAt" IS NULL);
