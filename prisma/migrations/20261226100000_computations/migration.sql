-- CreateTable
CREATE TABLE "Computation" (
    "projectId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "rulesKey" TEXT NOT NULL,
    "dataKey" TEXT NOT NULL,
    "finishedAt" TIMESTAMPTZ NOT NULL,

    CONSTRAINT "Computation_pkey" PRIMARY KEY ("projectId","name")
);

-- AddForeignKey
ALTER TABLE "Computation" ADD CONSTRAINT "Computation_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;
