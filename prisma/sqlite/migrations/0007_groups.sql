-- CreateTable
CREATE TABLE "Group" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "workspaceId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "slackChannel" TEXT
);

-- CreateTable
CREATE TABLE "GroupMember" (
    "groupId" INTEGER NOT NULL,
    "memberId" INTEGER NOT NULL,

    PRIMARY KEY ("groupId", "memberId"),
    CONSTRAINT "GroupMember_groupId_fkey" FOREIGN KEY ("groupId") REFERENCES "Group" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "GroupMember_memberId_fkey" FOREIGN KEY ("memberId") REFERENCES "Member" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

ALTER TABLE "Approval" ADD COLUMN "namingsJson" TEXT;
ALTER TABLE "Approval" ADD COLUMN "namingsKey" TEXT;
ALTER TABLE "Approval" ADD COLUMN "escalationJson" TEXT NOT NULL DEFAULT '[]';
ALTER TABLE "Approval" ADD COLUMN "escalatedSeconds" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "Vote" ADD COLUMN "asReviewer" BOOLEAN NOT NULL DEFAULT false;

-- CreateIndex
CREATE INDEX "Approval_workspaceId_namingsKey_state_seq_idx" ON "Approval"("workspaceId", "namingsKey", "state", "seq") WHERE "namingsKey" IS NOT NULL;

-- CreateIndex
CREATE UNIQUE INDEX "Group_workspaceId_name_key" ON "Group"("workspaceId", "name");

-- CreateIndex
CREATE INDEX "GroupMember_memberId_idx" ON "GroupMember"("memberId");

