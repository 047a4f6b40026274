-- AlterTable
ALTER TABLE "Approval" ADD COLUMN     "editableJson" TEXT,
ADD COLUMN     "editedArgsHash" TEXT,
ADD COLUMN     "editedJson" TEXT;

-- AlterTable
ALTER TABLE "ShownArgs" ADD COLUMN     "sealedEdits" TEXT;

