-- Tells a member of staff's open pages that their role, name or access has changed.

CREATE FUNCTION announce_staff() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_notify('desk_changes', NEW.id);
  RETURN NULL;
END $$;
CREATE TRIGGER announce_staff AFTER UPDATE ON "Staff" FOR EACH ROW EXECUTE FUNCTION announce_staff();
