-- DropIndex
DROP INDEX "Vote_reviewerId_findingId_projectId_verdict_idx";

-- AlterTable
ALTER TABLE "Finding" ADD COLUMN     "codeChangedAt" TIMESTAMPTZ,
ADD COLUMN     "codeRevision" INTEGER NOT NULL DEFAULT 1;

-- AlterTable
ALTER TABLE "Mirror" ADD COLUMN     "approvedSteps" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- AlterTable
ALTER TABLE "Session" ADD COLUMN     "linkOffer" INTEGER;

-- AlterTable
ALTER TABLE "Tracker" ADD COLUMN     "isSweepWanted" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "seenDataKey" TEXT,
ADD COLUMN     "sweepPageSize" INTEGER NOT NULL DEFAULT 100,
ADD COLUMN     "unapproved" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "writesDone" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "writesTotal" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Vote" ADD COLUMN     "firstWasOpen" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "isProvisional" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "VoteEvent" ADD COLUMN     "changeKey" TEXT;

-- CreateIndex
CREATE INDEX "Vote_own_idx" ON "Vote"("reviewerId", "findingId", "projectId", "verdict", "isProvisional");

-- A stale vote shows that the code changed in a revision after the one it was cast on.
UPDATE "Finding" f SET "codeRevision" = r.number, "codeChangedAt" = r."createdAt"
FROM (
  SELECT e."findingId", max(e.revision) + 1 AS number
  FROM "VoteEvent" e JOIN "Vote" v USING ("findingId", "reviewerId")
  WHERE v."isStale" GROUP BY e."findingId"
) stale JOIN "Revision" r USING ("findingId", number)
WHERE f.id = r."findingId";

-- Changes that were approved as a whole, and are still waiting, stay approved.
UPDATE "Mirror" SET "approvedSteps" = '{*}' WHERE "approvedKey" IS NOT NULL;

-- A vote ends "cannot tell".
UPDATE "Visit" s SET "cannotTell" = false FROM "Vote" v
WHERE s."cannotTell" AND v."findingId" = s."findingId" AND v."reviewerId" = s."reviewerId"
  AND v.verdict IS NOT NULL AND NOT v."isStale";
