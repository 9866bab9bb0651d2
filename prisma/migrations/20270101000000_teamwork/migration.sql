-- CreateEnum
CREATE TYPE "InboxKind" AS ENUM ('reply', 'mention', 'dispute', 'ruling');

-- AlterTable
ALTER TABLE "ApiToken" ADD COLUMN     "name" TEXT;

-- AlterTable
ALTER TABLE "Change" ADD COLUMN     "findingId" TEXT;

-- AlterTable
ALTER TABLE "Finding" ADD COLUMN     "ruledAt" TIMESTAMPTZ,
ADD COLUMN     "ruledById" INTEGER,
ADD COLUMN     "standingRuleId" INTEGER;

-- AlterTable
ALTER TABLE "Invitation" ADD COLUMN     "makerId" INTEGER;

-- AlterTable
ALTER TABLE "Project" ADD COLUMN     "archivedAt" TIMESTAMPTZ;

-- AlterTable
ALTER TABLE "Revision" ADD COLUMN     "ruledAt" TIMESTAMPTZ,
ADD COLUMN     "ruledById" INTEGER;

-- AlterTable
ALTER TABLE "Session" ADD COLUMN     "isByLink" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "FormerName" (
    "slug" TEXT NOT NULL,
    "projectId" INTEGER NOT NULL,

    CONSTRAINT "FormerName_pkey" PRIMARY KEY ("slug")
);

-- CreateTable
CREATE TABLE "StandingRule" (
    "id" SERIAL NOT NULL,
    "projectId" INTEGER NOT NULL,
    "filter" TEXT NOT NULL,
    "isOngoing" BOOLEAN NOT NULL,
    "verdict" "Verdict" NOT NULL,
    "reason" TEXT,
    "makerId" INTEGER NOT NULL,
    "createdAt" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "StandingRule_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ChosenFinding" (
    "findingId" TEXT NOT NULL,
    "ruleId" INTEGER NOT NULL,
    "revision" INTEGER NOT NULL,

    CONSTRAINT "ChosenFinding_pkey" PRIMARY KEY ("findingId","ruleId")
);

-- CreateTable
CREATE TABLE "Comment" (
    "id" SERIAL NOT NULL,
    "findingId" TEXT NOT NULL,
    "authorId" INTEGER NOT NULL,
    "body" TEXT NOT NULL,
    "line" INTEGER,
    "revision" INTEGER NOT NULL,
    "key" TEXT,
    "createdAt" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "editedAt" TIMESTAMPTZ,

    CONSTRAINT "Comment_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "InboxItem" (
    "id" SERIAL NOT NULL,
    "reviewerId" INTEGER NOT NULL,
    "findingId" TEXT NOT NULL,
    "kind" "InboxKind" NOT NULL,
    "commentId" INTEGER,
    "createdAt" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "readAt" TIMESTAMPTZ,

    CONSTRAINT "InboxItem_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "FormerName_projectId_idx" ON "FormerName"("projectId");

-- CreateIndex
CREATE INDEX "StandingRule_projectId_idx" ON "StandingRule"("projectId");

-- CreateIndex
CREATE INDEX "ChosenFinding_ruleId_idx" ON "ChosenFinding"("ruleId");

-- CreateIndex
CREATE INDEX "Comment_authorId_createdAt_idx" ON "Comment"("authorId", "createdAt");

-- CreateIndex
CREATE UNIQUE INDEX "Comment_findingId_key_key" ON "Comment"("findingId", "key");

-- CreateIndex
CREATE INDEX "InboxItem_reviewerId_readAt_idx" ON "InboxItem"("reviewerId", "readAt");

-- CreateIndex
CREATE INDEX "InboxItem_findingId_idx" ON "InboxItem"("findingId");

-- CreateIndex
CREATE INDEX "InboxItem_commentId_idx" ON "InboxItem"("commentId");

-- CreateIndex
CREATE INDEX "Change_findingId_idx" ON "Change"("findingId");

-- CreateIndex
CREATE INDEX "Finding_standingRuleId_idx" ON "Finding"("standingRuleId") WHERE ("standingRuleId" IS NOT NULL);

-- AddForeignKey
ALTER TABLE "FormerName" ADD CONSTRAINT "FormerName_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "StandingRule" ADD CONSTRAINT "StandingRule_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "StandingRule" ADD CONSTRAINT "StandingRule_makerId_fkey" FOREIGN KEY ("makerId") REFERENCES "Reviewer"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ChosenFinding" ADD CONSTRAINT "ChosenFinding_findingId_fkey" FOREIGN KEY ("findingId") REFERENCES "Finding"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ChosenFinding" ADD CONSTRAINT "ChosenFinding_ruleId_fkey" FOREIGN KEY ("ruleId") REFERENCES "StandingRule"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Finding" ADD CONSTRAINT "Finding_standingRuleId_fkey" FOREIGN KEY ("standingRuleId") REFERENCES "StandingRule"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Comment" ADD CONSTRAINT "Comment_findingId_fkey" FOREIGN KEY ("findingId") REFERENCES "Finding"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Comment" ADD CONSTRAINT "Comment_authorId_fkey" FOREIGN KEY ("authorId") REFERENCES "Reviewer"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "InboxItem" ADD CONSTRAINT "InboxItem_reviewerId_fkey" FOREIGN KEY ("reviewerId") REFERENCES "Reviewer"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "InboxItem" ADD CONSTRAINT "InboxItem_findingId_fkey" FOREIGN KEY ("findingId") REFERENCES "Finding"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "InboxItem" ADD CONSTRAINT "InboxItem_commentId_fkey" FOREIGN KEY ("commentId") REFERENCES "Comment"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Invitation" ADD CONSTRAINT "Invitation_makerId_fkey" FOREIGN KEY ("makerId") REFERENCES "Reviewer"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Change" ADD CONSTRAINT "Change_findingId_fkey" FOREIGN KEY ("findingId") REFERENCES "Finding"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- DropIndex
DROP INDEX "Finding_queue_idx";

-- DropIndex
DROP INDEX "Finding_wide_queue_idx";

-- CreateIndex
CREATE INDEX "Finding_queue_idx" ON "Finding"("projectId", "status", "priority" DESC, "urgency" DESC, "serial") WHERE ("isTest" = false AND "isVendored" = false AND "isReported" = true AND "standingRuleId" IS NULL);

-- CreateIndex
CREATE INDEX "Finding_wide_queue_idx" ON "Finding"("projectId", "status", "priority" DESC, "urgency" DESC, "serial", "isTest", "isVendored", "isReported", "standingRuleId");

-- The log has a line for each invitation, written in the transaction that made it, a week before it expires.
UPDATE "Invitation" i SET "makerId" = (
  SELECT c."actorId" FROM "Change" c
  WHERE c."projectId" = i."projectId" AND c.setting = 'invitation' AND c.after = i.role::text
    AND abs(extract(epoch FROM i."expiresAt" - c."createdAt") - 7 * 24 * 3600) < 5
  ORDER BY abs(extract(epoch FROM i."expiresAt" - c."createdAt") - 7 * 24 * 3600) LIMIT 1);
