CREATE TABLE "Vote" (
    "id" SERIAL NOT NULL,
    "workspaceId" INTEGER NOT NULL,
    "approvalId" TEXT NOT NULL,
    "memberId" INTEGER,
    "name" TEXT,
    "email" TEXT,
    "via" TEXT NOT NULL,
    "decision" TEXT NOT NULL,
    "reason" TEXT,
    "at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Vote_pkey" PRIMARY KEY ("id")
);

-- Ids keep the order of the votes.
INSERT INTO "Vote" ("workspaceId", "approvalId", "memberId", "name", "email", "via", "decision", "reason", "at")
SELECT approval."workspaceId", approval."id",
    (vote.value #>> '{by,member_id}')::integer, vote.value #>> '{by,name}', vote.value #>> '{by,email}',
    vote.value ->> 'via', vote.value ->> 'decision', vote.value ->> 'reason', (vote.value ->> 'at')::timestamp
FROM "Approval" AS approval, json_array_elements(approval."votesJson"::json) WITH ORDINALITY AS vote (value, place)
ORDER BY approval."seq", vote.place;

CREATE INDEX "Vote_approvalId_idx" ON "Vote"("approvalId");

ALTER TABLE "Vote" ADD CONSTRAINT "Vote_approvalId_fkey" FOREIGN KEY ("approvalId") REFERENCES "Approval"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Approval" DROP COLUMN "votesJson";
