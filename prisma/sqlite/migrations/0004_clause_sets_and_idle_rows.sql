ALTER TABLE "Instance" ADD COLUMN "probe" INTEGER NOT NULL DEFAULT 0;

ALTER TABLE "Key" ADD COLUMN "revokerJson" TEXT;

CREATE TABLE "new_Spend" (
    "keyId" INTEGER NOT NULL,
    "scope" TEXT NOT NULL,
    "cents" REAL NOT NULL,
    "usedDay" INTEGER NOT NULL,

    PRIMARY KEY ("keyId", "scope")
);
-- When a stored total was last used is not known, so it counts as used today.
INSERT INTO "new_Spend" ("keyId", "scope", "cents", "usedDay")
SELECT "keyId", "scope", "cents", unixepoch() / 86400 FROM "Spend";
DROP TABLE "Spend";
ALTER TABLE "new_Spend" RENAME TO "Spend";
CREATE INDEX "Spend_usedDay_idx" ON "Spend"("usedDay");

CREATE TABLE "ClauseSet" (
    "workspaceId" INTEGER NOT NULL,
    "id" TEXT NOT NULL,
    "clausesJson" TEXT NOT NULL,

    PRIMARY KEY ("workspaceId", "id")
);

ALTER TABLE "Approval" ADD COLUMN "clauseSetId" TEXT;

-- The text moves whole, results included, so that no number is parsed and rounded.
-- SQLite has no hash function, so a set takes the id of the first approval that had it.
CREATE UNIQUE INDEX "ClauseSet_by_text" ON "ClauseSet"("workspaceId", "clausesJson");

INSERT OR IGNORE INTO "ClauseSet" ("workspaceId", "id", "clausesJson")
SELECT "workspaceId", "id", "clausesJson" FROM "Approval" WHERE length("clausesJson") > 1000;

UPDATE "Approval" SET "clausesJson" = '[]', "clauseSetId" = (
    SELECT "id" FROM "ClauseSet"
    WHERE "workspaceId" = "Approval"."workspaceId" AND "clausesJson" = "Approval"."clausesJson"
) WHERE length("clausesJson") > 1000;

DROP INDEX "ClauseSet_by_text";
