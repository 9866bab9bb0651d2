-- DropIndex
DROP INDEX "Finding_copyKey_idx";

-- DropIndex
DROP INDEX "Visit_servedAt_idx";

-- CreateIndex
CREATE INDEX "Finding_copyKey_status_idx" ON "Finding"("copyKey", "status" DESC);

-- DropIndex
DROP INDEX "Finding_projectId_status_priority_urgency_serial_idx";

-- CreateIndex
CREATE INDEX "Finding_queue_idx" ON "Finding"("projectId", "status", "priority" DESC, "urgency" DESC, "serial") WHERE ("isTest" = false AND "isVendored" = false AND "isReported" = true);

-- CreateIndex
CREATE INDEX "Finding_wide_queue_idx" ON "Finding"("projectId", "status", "priority" DESC, "urgency" DESC, "serial", "isTest", "isVendored", "isReported");
