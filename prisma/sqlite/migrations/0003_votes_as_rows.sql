CREATE TABLE "Vote" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "workspaceId" INTEGER NOT NULL,
    "approvalId" TEXT NOT NULL,
    "memberId" INTEGER,
    "name" TEXT,
    "email" TEXT,
    "via" TEXT NOT NULL,
    "decision" TEXT NOT NULL,
    "reason" TEXT,
    "at" DATETIME NOT NULL,
    CONSTRAINT "Vote_approvalId_fkey" FOREIGN KEY ("approvalId") REFERENCES "Approval" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- Ids keep the order of the votes. A time was ISO text, and becomes milliseconds.
INSERT INTO "Vote" ("workspaceId", "approvalId", "memberId", "name", "email", "via", "decision", "reason", "at")
SELECT approval."workspaceId", approval."id",
    vote.value ->> '$.by.member_id', vote.value ->> '$.by.name', vote.value ->> '$.by.email',
    vote.value ->> 'via', vote.value ->> 'decision', vote.value ->> 'reason',
    unixepoch(substr(vote.value ->> 'at', 1, 19)) * 1000 + substr(vote.value ->> 'at', 21, 3)
FROM "Approval" AS approval, json_each(approval."votesJson") AS vote
ORDER BY approval."seq", vote.key;

CREATE INDEX "Vote_approvalId_idx" ON "Vote"("approvalId");

ALTER TABLE "Approval" DROP COLUMN "votesJson";
