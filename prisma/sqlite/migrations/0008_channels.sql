-- AlterTable
ALTER TABLE "Invitation" ADD COLUMN "deliveryId" INTEGER;
ALTER TABLE "Invitation" ADD COLUMN "secretSealed" TEXT;

-- AlterTable
ALTER TABLE "OutboxMessage" ADD COLUMN "firstNoticeId" INTEGER;
ALTER TABLE "OutboxMessage" ADD COLUMN "groupName" TEXT;
ALTER TABLE "OutboxMessage" ADD COLUMN "holdCount" INTEGER;
ALTER TABLE "OutboxMessage" ADD COLUMN "lastNoticeId" INTEGER;
ALTER TABLE "OutboxMessage" ADD COLUMN "memberId" INTEGER;
ALTER TABLE "OutboxMessage" ADD COLUMN "recipient" TEXT;

-- CreateTable
CREATE TABLE "Channel" (
    "workspaceId" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "active" BOOLEAN NOT NULL DEFAULT false,
    "events" TEXT,
    "account" TEXT NOT NULL DEFAULT '',
    "address" TEXT NOT NULL DEFAULT '',
    "tokenSealed" TEXT,
    "secretSealed" TEXT,
    "optionsJson" TEXT NOT NULL DEFAULT '{}',
    "freeAt" DATETIME,
    "error" TEXT,
    "errorAt" DATETIME,

    PRIMARY KEY ("workspaceId", "kind"),
    CONSTRAINT "Channel_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Notice" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "workspaceId" INTEGER NOT NULL,
    "approvalId" TEXT NOT NULL,
    "event" TEXT NOT NULL,
    "groupName" TEXT,
    "routed" BOOLEAN NOT NULL DEFAULT false,
    "expiresAt" DATETIME NOT NULL,
    CONSTRAINT "Notice_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- AlterTable
ALTER TABLE "Member" ADD COLUMN "mutedChannels" TEXT NOT NULL DEFAULT '';
ALTER TABLE "Member" ADD COLUMN "quietHoursJson" TEXT;
ALTER TABLE "Member" ADD COLUMN "sentJson" TEXT NOT NULL DEFAULT '{}';

-- RedefineTables
CREATE TABLE "new_SlackPost" (
    "approvalId" TEXT NOT NULL,
    "recipient" TEXT NOT NULL DEFAULT '',
    "channelId" TEXT NOT NULL,
    "ts" TEXT NOT NULL,

    PRIMARY KEY ("approvalId", "recipient"),
    CONSTRAINT "SlackPost_approvalId_fkey" FOREIGN KEY ("approvalId") REFERENCES "Approval" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_SlackPost" ("approvalId", "channelId", "ts") SELECT "approvalId", "channelId", "ts" FROM "SlackPost";
DROP TABLE "SlackPost";
ALTER TABLE "new_SlackPost" RENAME TO "SlackPost";

-- CreateIndex
CREATE INDEX "Notice_workspaceId_routed_id_idx" ON "Notice"("workspaceId", "routed", "id");


-- A sealed value is bound to its purpose and workspace, not to its table, so it moves as it is.
INSERT INTO "Channel" ("workspaceId", "kind", "active", "account", "address", "tokenSealed", "secretSealed", "optionsJson", "freeAt", "error", "errorAt")
SELECT "id", 'slack', true, "slackTeamId", "slackChannel", "slackTokenSealed", "slackSecretSealed",
    json_object('team', "slackTeamName", 'show_args', json(iif("slackShowArgs", 'true', 'false'))),
    "slackFreeAt", "slackError", "slackErrorAt"
FROM "Workspace" WHERE "slackTokenSealed" IS NOT NULL;

INSERT INTO "Channel" ("workspaceId", "kind", "active", "events", "address", "secretSealed")
SELECT "id", 'webhook', "webhookUrl" <> '' AND "webhookSecretSealed" IS NOT NULL, "webhookEvents", "webhookUrl", "webhookSecretSealed"
FROM "Workspace";

ALTER TABLE "Workspace" ADD COLUMN "channelsJson" TEXT NOT NULL DEFAULT '{}';
UPDATE "Workspace" SET "channelsJson" = (
    SELECT json_group_object("kind", "events") FROM "Channel" WHERE "workspaceId" = "Workspace"."id" AND "active"
);

ALTER TABLE "Workspace" DROP COLUMN "webhookUrl";
ALTER TABLE "Workspace" DROP COLUMN "webhookSecretSealed";
ALTER TABLE "Workspace" DROP COLUMN "webhookEvents";
ALTER TABLE "Workspace" DROP COLUMN "slackTokenSealed";
ALTER TABLE "Workspace" DROP COLUMN "slackSecretSealed";
ALTER TABLE "Workspace" DROP COLUMN "slackTeamId";
ALTER TABLE "Workspace" DROP COLUMN "slackTeamName";
ALTER TABLE "Workspace" DROP COLUMN "slackChannel";
ALTER TABLE "Workspace" DROP COLUMN "slackShowArgs";
ALTER TABLE "Workspace" DROP COLUMN "slackFreeAt";
ALTER TABLE "Workspace" DROP COLUMN "slackError";
ALTER TABLE "Workspace" DROP COLUMN "slackErrorAt";
