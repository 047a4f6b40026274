-- AlterTable
ALTER TABLE "Approval" ADD COLUMN "deniedRetryJson" TEXT;

