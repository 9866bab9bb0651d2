-- AlterTable
ALTER TABLE "Project" ADD COLUMN     "crowdSettlesDesirable" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "predictorId" INTEGER,
ADD COLUMN     "tags" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "verdictNames" JSONB;

-- AlterTable
ALTER TABLE "Reviewer" ADD COLUMN     "isModel" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Vote" ADD COLUMN     "tags" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- AlterTable
ALTER TABLE "VoteEvent" ADD COLUMN     "tags" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- CreateTable
CREATE TABLE "RuleTitle" (
    "projectId" INTEGER NOT NULL,
    "tool" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "title" TEXT NOT NULL,

    CONSTRAINT "RuleTitle_pkey" PRIMARY KEY ("projectId","tool","kind")
);

-- CreateTable
CREATE TABLE "Guideline" (
    "projectId" INTEGER NOT NULL,
    "tool" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "markdown" TEXT NOT NULL,

    CONSTRAINT "Guideline_pkey" PRIMARY KEY ("projectId","tool","kind")
);

-- CreateTable
CREATE TABLE "AuditRound" (
    "id" SERIAL NOT NULL,
    "projectId" INTEGER NOT NULL,
    "subject" TEXT,
    "isOfRun" BOOLEAN NOT NULL DEFAULT false,
    "drawn" TEXT[],
    "firstId" TEXT NOT NULL,
    "frame" INTEGER[],
    "setAside" INTEGER[],
    "predictions" JSONB,
    "createdAt" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "AuditRound_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Suggestion" (
    "findingId" TEXT NOT NULL,
    "modelId" INTEGER NOT NULL,
    "verdict" "Verdict" NOT NULL,
    "confidence" DOUBLE PRECISION,
    "reason" TEXT,
    "line" INTEGER,
    "revision" INTEGER NOT NULL,
    "changedAt" TIMESTAMPTZ NOT NULL,

    CONSTRAINT "Suggestion_pkey" PRIMARY KEY ("findingId","modelId")
);

-- CreateIndex
CREATE UNIQUE INDEX "AuditRound_firstId_key" ON "AuditRound"("firstId");

-- CreateIndex
CREATE INDEX "AuditRound_projectId_idx" ON "AuditRound"("projectId");

-- CreateIndex
CREATE INDEX "Suggestion_modelId_idx" ON "Suggestion"("modelId");

-- CreateIndex
CREATE INDEX "Finding_path_idx" ON "Finding"("projectId", "path", "tool") WHERE (octet_length(path || tool) <= 2000);

-- AddForeignKey
ALTER TABLE "Project" ADD CONSTRAINT "Project_predictorId_fkey" FOREIGN KEY ("predictorId") REFERENCES "Reviewer"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RuleTitle" ADD CONSTRAINT "RuleTitle_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Guideline" ADD CONSTRAINT "Guideline_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AuditRound" ADD CONSTRAINT "AuditRound_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Suggestion" ADD CONSTRAINT "Suggestion_findingId_fkey" FOREIGN KEY ("findingId") REFERENCES "Finding"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Suggestion" ADD CONSTRAINT "Suggestion_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "Reviewer"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Titles were not kept. Until a rule's next run, a short first line of its help stands in.
INSERT INTO "RuleTitle" ("projectId", tool, kind, title)
SELECT "projectId", lower(tool), kind, min(split_part("ruleHelp", E'\n', 1)) FROM "Finding"
WHERE octet_length(tool || kind) <= 2000 AND length(split_part("ruleHelp", E'\n', 1)) BETWEEN 1 AND 120
  AND "ruleHelp" !~ '^https?://'
GROUP BY 1, 2, 3;

-- An audit that has an answer becomes a round with no predictions. Its frame has what is in scope, and what has been
-- fixed since the audit began. Its draw goes as far as before: to the last of "auditSize" findings in scope.
WITH measured AS (
  SELECT f.id, f.serial, f."projectId", f."auditDraw", f."isReported", f."fixedAt", f.status, f."settledAt",
    p."auditSize" > count(*) FILTER (WHERE f."isReported") OVER (
      PARTITION BY p.id ORDER BY f."auditDraw" ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS "isDrawn"
  FROM "Finding" f JOIN "Project" p ON p.id = f."projectId"
  WHERE f.admission = 'accepted' AND f.branch IS NULL AND (f."isReported" OR f."fixedAt" IS NOT NULL)
    AND (p."includesTests" OR NOT f."isTest") AND (p."includesVendored" OR NOT f."isVendored")),
begun AS (
  SELECT "projectId", coalesce(min("settledAt"), now()) AS at FROM measured WHERE "isDrawn" AND status = 'expert' GROUP BY 1),
round AS (
  SELECT "projectId", at, array_agg(id ORDER BY "auditDraw") FILTER (WHERE "isDrawn") AS drawn, array_agg(serial) AS frame
  FROM measured JOIN begun USING ("projectId") WHERE "isReported" OR "fixedAt" >= at GROUP BY 1, 2)
INSERT INTO "AuditRound" ("projectId", drawn, "firstId", frame, "setAside", predictions, "createdAt")
SELECT "projectId", drawn, drawn[1], frame, '{}', '{}', at FROM round WHERE drawn IS NOT NULL;
