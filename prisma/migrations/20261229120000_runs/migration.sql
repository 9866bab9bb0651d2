-- CreateEnum
CREATE TYPE "RunChange" AS ENUM ('new', 'returned', 'same', 'fixed', 'dropped');

-- AlterTable
ALTER TABLE "ApiToken" ADD COLUMN     "isCi" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Finding" ADD COLUMN     "branch" TEXT,
ADD COLUMN     "category" TEXT,
ADD COLUMN     "firstCommit" TEXT,
ADD COLUMN     "fixedAt" TIMESTAMPTZ,
ADD COLUMN     "fixedCommit" TEXT,
ADD COLUMN     "sameCodeRevisions" INTEGER[] DEFAULT ARRAY[]::INTEGER[],
ADD COLUMN     "toolFingerprints" TEXT;

-- AlterTable
ALTER TABLE "Revision" ADD COLUMN     "ruling" "Verdict",
ADD COLUMN     "rulingReason" TEXT;

-- CreateTable
CREATE TABLE "Run" (
    "id" SERIAL NOT NULL,
    "projectId" INTEGER NOT NULL,
    "series" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "toolVersion" TEXT,
    "category" TEXT,
    "repository" TEXT,
    "branch" TEXT,
    "commit" TEXT,
    "senderId" INTEGER,
    "isPartial" BOOLEAN NOT NULL,
    "createdAt" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "finishedAt" TIMESTAMPTZ,

    CONSTRAINT "Run_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Occurrence" (
    "runId" INTEGER NOT NULL,
    "findingId" TEXT NOT NULL,
    "change" "RunChange" NOT NULL,
    "isNew" BOOLEAN NOT NULL,

    CONSTRAINT "Occurrence_pkey" PRIMARY KEY ("runId","findingId")
);

-- CreateTable
CREATE TABLE "Sighting" (
    "findingId" TEXT NOT NULL,
    "branch" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "isReported" BOOLEAN NOT NULL,
    "fixedAt" TIMESTAMPTZ,
    "fixedCommit" TEXT,
    "localSource" TEXT,
    "observation" TEXT NOT NULL,

    CONSTRAINT "Sighting_pkey" PRIMARY KEY ("findingId","branch")
);

-- CreateTable
CREATE TABLE "DefaultBranch" (
    "projectId" INTEGER NOT NULL,
    "repository" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "isChosen" BOOLEAN NOT NULL,

    CONSTRAINT "DefaultBranch_pkey" PRIMARY KEY ("projectId","repository")
);

-- CreateTable
CREATE TABLE "Import" (
    "id" TEXT NOT NULL,
    "slug" TEXT NOT NULL,
    "senderId" INTEGER NOT NULL,
    "summary" TEXT NOT NULL,
    "runIds" INTEGER[] DEFAULT ARRAY[]::INTEGER[],
    "errorCode" TEXT,
    "error" TEXT,
    "createdAt" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "finishedAt" TIMESTAMPTZ,

    CONSTRAINT "Import_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Run_projectId_id_idx" ON "Run"("projectId", "id");

-- CreateIndex
CREATE INDEX "Occurrence_findingId_idx" ON "Occurrence"("findingId");

-- CreateIndex
CREATE INDEX "Sighting_branch_idx" ON "Sighting"("branch");

-- CreateIndex
CREATE INDEX "Vote_stale_idx" ON "Vote"("reviewerId") WHERE ("isStale" = true);

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_senderId_fkey" FOREIGN KEY ("senderId") REFERENCES "Reviewer"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Occurrence" ADD CONSTRAINT "Occurrence_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Occurrence" ADD CONSTRAINT "Occurrence_findingId_fkey" FOREIGN KEY ("findingId") REFERENCES "Finding"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Sighting" ADD CONSTRAINT "Sighting_findingId_fkey" FOREIGN KEY ("findingId") REFERENCES "Finding"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DefaultBranch" ADD CONSTRAINT "DefaultBranch_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Runs were not recorded, so each series gets one that stands for all of its earlier ones.
INSERT INTO "Run" ("projectId", series, tool, repository, commit, "isPartial", "createdAt", "finishedAt")
SELECT "projectId", series, tool, max(repository), mode() WITHIN GROUP (ORDER BY commit) FILTER (WHERE "isReported"),
  false, max("createdAt"), max("createdAt")
FROM "Finding" WHERE series IS NOT NULL AND admission = 'accepted'
GROUP BY "projectId", series, tool ORDER BY max("createdAt");

INSERT INTO "Occurrence" ("runId", "findingId", change, "isNew")
SELECT r.id, f.id, CASE WHEN f."isReported" THEN 'new' ELSE 'dropped' END::"RunChange", f."isReported"
FROM "Finding" f JOIN "Run" r USING ("projectId", series, tool) WHERE f.admission = 'accepted';
