-- AlterTable
ALTER TABLE "Approval" ADD COLUMN "editableJson" TEXT;
ALTER TABLE "Approval" ADD COLUMN "editedArgsHash" TEXT;
ALTER TABLE "Approval" ADD COLUMN "editedJson" TEXT;

-- AlterTable
ALTER TABLE "ShownArgs" ADD COLUMN "sealedEdits" TEXT;

