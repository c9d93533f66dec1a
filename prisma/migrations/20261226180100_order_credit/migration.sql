ALTER TABLE "Order" ADD COLUMN "creditMinor" BIGINT NOT NULL DEFAULT 0;

CREATE FUNCTION credit_minor(order_id text) RETURNS bigint LANGUAGE sql AS $$
  SELECT coalesce(sum("amountMinor"), 0)::bigint FROM "Refund"
  WHERE "orderId" = order_id AND "settledAs" = 'store_credit'
$$;

CREATE FUNCTION follow_credit() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE "Order" SET "creditMinor" = credit_minor(id) WHERE id = NEW."orderId";
  RETURN NULL;
END $$;
CREATE TRIGGER follow_credit AFTER UPDATE OF "settledAs", "amountMinor" ON "Refund" FOR EACH ROW
  WHEN (OLD."settledAs" = 'store_credit' OR NEW."settledAs" = 'store_credit')
  EXECUTE FUNCTION follow_credit();

UPDATE "Order" SET "creditMinor" = credit_minor(id)
WHERE id IN (SELECT "orderId" FROM "Refund" WHERE "settledAs" = 'store_credit');
