ALTER TABLE "Step" ADD COLUMN "says" JSONB;
ALTER TABLE "Run" ADD COLUMN "localeGiven" BOOLEAN NOT NULL DEFAULT false;

-- A run that is taken up after the upgrade must still tell the customer what it had done.
UPDATE "Step" s
SET "says" = jsonb_build_array(jsonb_build_object('code', 'verbatim', 'values',
  jsonb_build_object('text', substring(s."result" FROM '"for_customer":("(?:[^"\\]|\\.)*")')::jsonb)))
FROM "Run" r
WHERE r."id" = s."runId" AND r."endedAt" IS NULL AND s."kind" = 'tool'
  AND s."result" LIKE '%"for_customer":"%';
