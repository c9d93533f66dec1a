ALTER TABLE "Conversation" ADD COLUMN "titleSays" JSONB;
