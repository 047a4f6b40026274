ALTER TABLE "Instance" ADD COLUMN "probe" INTEGER NOT NULL DEFAULT 0;

ALTER TABLE "Key" ADD COLUMN "revokerJson" TEXT;

-- When a stored total was last used is not known, so it counts as used today.
ALTER TABLE "Spend" ADD COLUMN "usedDay" INTEGER NOT NULL DEFAULT floor(extract(epoch FROM now()) / 86400);
ALTER TABLE "Spend" ALTER COLUMN "usedDay" DROP DEFAULT;
CREATE INDEX "Spend_usedDay_idx" ON "Spend"("usedDay");

CREATE TABLE "ClauseSet" (
    "workspaceId" INTEGER NOT NULL,
    "id" TEXT NOT NULL,
    "clausesJson" TEXT NOT NULL,

    CONSTRAINT "ClauseSet_pkey" PRIMARY KEY ("workspaceId","id")
);

ALTER TABLE "Approval" ADD COLUMN "clauseSetId" TEXT;

-- The text moves whole, results included, so that no number is parsed and rounded.
INSERT INTO "ClauseSet" ("workspaceId", "id", "clausesJson")
SELECT "workspaceId", encode(sha256(convert_to("clausesJson", 'UTF8')), 'hex'), "clausesJson"
FROM "Approval" WHERE length("clausesJson") > 1000
ON CONFLICT DO NOTHING;

UPDATE "Approval" SET "clauseSetId" = encode(sha256(convert_to("clausesJson", 'UTF8')), 'hex'), "clausesJson" = '[]'
WHERE length("clausesJson") > 1000;
