-- What Prisma's schema cannot say: the guards that hold even when the code is wrong.

ALTER TABLE "Order" ADD CONSTRAINT "Order_refunds_within_paid" CHECK ("deskMinor" BETWEEN 0 AND "paidMinor");
ALTER TABLE "Refund" ADD CONSTRAINT "Refund_amount_only_falls" CHECK ("amountMinor" BETWEEN 1 AND "proposedMinor");
ALTER TABLE "Refund" ADD CONSTRAINT "Refund_paid_only_if_approved"
  CHECK (status IN ('pending', 'rejected', 'withdrawn') OR "decidedById" IS NOT NULL);

CREATE FUNCTION held_minor(status "RefundStatus", amount bigint) RETURNS bigint LANGUAGE sql IMMUTABLE AS $$
  SELECT CASE WHEN status IN ('failed', 'rejected', 'withdrawn') THEN 0 ELSE amount END
$$;

CREATE FUNCTION follow_refund() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  held_before bigint := CASE WHEN TG_OP = 'UPDATE' THEN held_minor(OLD.status, OLD."amountMinor") ELSE 0 END;
  held_after bigint := held_minor(NEW.status, NEW."amountMinor");
BEGIN
  IF held_after <> held_before THEN
    UPDATE "Order" SET "deskMinor" = "deskMinor" + held_after - held_before WHERE id = NEW."orderId";
  END IF;
  IF held_after = 0 THEN
    UPDATE "Claim" SET live = false WHERE "refundId" = NEW.id;
  END IF;
  RETURN NULL;
END $$;
CREATE TRIGGER follow_refund AFTER INSERT OR UPDATE OF status, "amountMinor" ON "Refund"
  FOR EACH ROW EXECUTE FUNCTION follow_refund();

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
END $$;
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "LedgerEntry"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "AuditEntry"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- Topics for lib/db/changes.ts.

CREATE FUNCTION notify_customer() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_notify('desk_changes', NEW."customerId");
  RETURN NULL;
END $$;
CREATE TRIGGER notify AFTER INSERT OR UPDATE ON "Refund" FOR EACH ROW EXECUTE FUNCTION notify_customer();
CREATE TRIGGER notify AFTER INSERT OR UPDATE ON "OrderChange" FOR EACH ROW EXECUTE FUNCTION notify_customer();
CREATE TRIGGER notify AFTER UPDATE ON "Conversation" FOR EACH ROW EXECUTE FUNCTION notify_customer();
CREATE TRIGGER notify AFTER UPDATE OF state, "modelCalls" ON "Run" FOR EACH ROW EXECUTE FUNCTION notify_customer();

CREATE FUNCTION notify_conversation() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_notify('desk_changes', "customerId") FROM "Conversation" WHERE id = NEW."conversationId";
  RETURN NULL;
END $$;
CREATE TRIGGER notify AFTER INSERT ON "Message" FOR EACH ROW EXECUTE FUNCTION notify_conversation();

CREATE FUNCTION notify_cases() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_notify('desk_changes', 'cases');
  RETURN NULL;
END $$;
CREATE TRIGGER notify_cases AFTER INSERT OR UPDATE ON "Case" FOR EACH ROW EXECUTE FUNCTION notify_cases();
CREATE TRIGGER notify_cases AFTER UPDATE ON "Refund" FOR EACH ROW EXECUTE FUNCTION notify_cases();
CREATE TRIGGER notify_cases AFTER INSERT OR UPDATE ON "Alert" FOR EACH ROW EXECUTE FUNCTION notify_cases();
