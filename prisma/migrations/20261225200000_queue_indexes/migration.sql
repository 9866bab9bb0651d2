-- DropIndex
DROP INDEX "Finding_copyKey_idx";

-- DropIndex
DROP INDEX "Visit_servedAt_idx";

-- CreateIndex
CREATE INDEX "Finding_copyKey_status_idx" ON "Finding"("copyKey", "status" DESC);
