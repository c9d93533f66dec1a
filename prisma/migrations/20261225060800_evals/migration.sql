CREATE TABLE "SavedScenario" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "SavedScenario_pkey" PRIMARY KEY ("id")
);

CREATE UNIQUE INDEX "SavedScenario_name_key" ON "SavedScenario"("name");

CREATE TABLE "StoredEval" (
    "id" TEXT NOT NULL,
    "summary" JSONB NOT NULL,
    "trials" JSONB NOT NULL,
    "author" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "StoredEval_pkey" PRIMARY KEY ("id")
);
