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
