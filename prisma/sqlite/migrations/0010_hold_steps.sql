-- AlterTable
ALTER TABLE "Approval" ADD COLUMN "nextStepAt" DATETIME;
ALTER TABLE "Approval" ADD COLUMN "stepsJson" TEXT;

-- The server looks at each of these at once, and works out when its reminder is due.
UPDATE "Approval" SET "nextStepAt" = "createdAt" WHERE "state" = 'pending';

-- CreateIndex
CREATE INDEX "Approval_workspaceId_state_nextStepAt_idx" ON "Approval"("workspaceId", "state", "nextStepAt");
