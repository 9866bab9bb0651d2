-- AlterTable
ALTER TABLE "Finding" ADD COLUMN     "locations" TEXT NOT NULL DEFAULT '[]',
ADD COLUMN     "othersKey" TEXT,
ADD COLUMN     "quoteKey" TEXT,
ADD COLUMN     "ruleHelpMarkdown" TEXT;

-- AlterTable
ALTER TABLE "Project" ADD COLUMN     "hasGoPathsOnly" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "sharesAllSource" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "SourceFile" ADD COLUMN     "digest" TEXT,
ADD COLUMN     "isNamed" BOOLEAN NOT NULL DEFAULT true;

-- CreateTable
CREATE TABLE "SourceText" (
    "projectId" INTEGER NOT NULL,
    "digest" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "heldUntil" TIMESTAMPTZ,

    CONSTRAINT "SourceText_pkey" PRIMARY KEY ("projectId","digest")
);

-- CreateTable
CREATE TABLE "SourceOutline" (
    "projectId" INTEGER NOT NULL,
    "digest" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "keys" TEXT[],
    "data" TEXT NOT NULL,

    CONSTRAINT "SourceOutline_pkey" PRIMARY KEY ("projectId","digest")
);

-- CreateTable
CREATE TABLE "LocalSource" (
    "projectId" INTEGER NOT NULL,
    "digest" TEXT NOT NULL,
    "indexVersion" INTEGER,

    CONSTRAINT "LocalSource_pkey" PRIMARY KEY ("projectId","digest")
);

-- A project keeps its scope until a maintainer opts in.
UPDATE "Project" SET "hasGoPathsOnly" = true;

-- The paths of a local checkout tell what its folders hold.
DELETE FROM "SourceFile" WHERE repository = '' AND path LIKE '%/';

-- Each text moves to where it is stored once.
UPDATE "SourceFile" SET digest = encode(sha256(convert_to(text, 'UTF8')), 'hex');

INSERT INTO "SourceText" ("projectId", digest, text)
SELECT "projectId", digest, text FROM "SourceFile" WHERE text IS NOT NULL ON CONFLICT DO NOTHING;

ALTER TABLE "SourceFile" DROP COLUMN "text", ALTER COLUMN "isNamed" DROP DEFAULT;

INSERT INTO "LocalSource" ("projectId", digest)
SELECT DISTINCT "projectId", "localSource" FROM "Finding" WHERE "localSource" IS NOT NULL;

-- CreateIndex
CREATE INDEX "SourceText_heldUntil_idx" ON "SourceText"("heldUntil") WHERE ("heldUntil" IS NOT NULL);

-- With entries pending, which only a vacuum would clear, the planner reads every outline instead of this index.
CREATE INDEX "SourceOutline_keys_idx" ON "SourceOutline" USING GIN ("keys") WITH (fastupdate = off);

-- CreateIndex
CREATE INDEX "SourceFile_projectId_digest_commit_idx" ON "SourceFile"("projectId", "digest", "commit");

-- AddForeignKey
ALTER TABLE "SourceFile" ADD CONSTRAINT "SourceFile_projectId_digest_fkey" FOREIGN KEY ("projectId", "digest") REFERENCES "SourceText"("projectId", "digest") ON DELETE NO ACTION ON UPDATE NO ACTION;

-- AddForeignKey
ALTER TABLE "SourceText" ADD CONSTRAINT "SourceText_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SourceOutline" ADD CONSTRAINT "SourceOutline_projectId_digest_fkey" FOREIGN KEY ("projectId", "digest") REFERENCES "SourceText"("projectId", "digest") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LocalSource" ADD CONSTRAINT "LocalSource_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

