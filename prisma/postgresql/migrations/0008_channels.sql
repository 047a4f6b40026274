-- AlterTable
ALTER TABLE "Member" ADD COLUMN     "mutedChannels" TEXT NOT NULL DEFAULT '',
ADD COLUMN     "quietHoursJson" TEXT,
ADD COLUMN     "sentJson" TEXT NOT NULL DEFAULT '{}';

-- AlterTable
ALTER TABLE "Invitation" ADD COLUMN     "deliveryId" INTEGER,
ADD COLUMN     "secretSealed" TEXT;

-- AlterTable
ALTER TABLE "SlackPost" DROP CONSTRAINT "SlackPost_pkey",
ADD COLUMN     "recipient" TEXT NOT NULL DEFAULT '',
ADD CONSTRAINT "SlackPost_pkey" PRIMARY KEY ("approvalId", "recipient");

-- AlterTable
ALTER TABLE "OutboxMessage" ADD COLUMN     "firstNoticeId" INTEGER,
ADD COLUMN     "groupName" TEXT,
ADD COLUMN     "holdCount" INTEGER,
ADD COLUMN     "lastNoticeId" INTEGER,
ADD COLUMN     "memberId" INTEGER,
ADD COLUMN     "recipient" TEXT;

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
    "freeAt" TIMESTAMP(3),
    "error" TEXT,
    "errorAt" TIMESTAMP(3),

    CONSTRAINT "Channel_pkey" PRIMARY KEY ("workspaceId","kind")
);

-- CreateTable
CREATE TABLE "Notice" (
    "id" SERIAL NOT NULL,
    "workspaceId" INTEGER NOT NULL,
    "approvalId" TEXT NOT NULL,
    "event" TEXT NOT NULL,
    "groupName" TEXT,
    "routed" BOOLEAN NOT NULL DEFAULT false,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Notice_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Notice_workspaceId_routed_id_idx" ON "Notice"("workspaceId", "routed", "id");

-- AddForeignKey
ALTER TABLE "Channel" ADD CONSTRAINT "Channel_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Notice" ADD CONSTRAINT "Notice_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE RESTRICT ON UPDATE CASCADE;


-- A sealed value is bound to its purpose and workspace, not to its table, so it moves as it is.
INSERT INTO "Channel" ("workspaceId", "kind", "active", "account", "address", "tokenSealed", "secretSealed", "optionsJson", "freeAt", "error", "errorAt")
SELECT "id", 'slack', true, "slackTeamId", "slackChannel", "slackTokenSealed", "slackSecretSealed",
    json_build_object('team', "slackTeamName", 'show_args', "slackShowArgs")::text,
    "slackFreeAt", "slackError", "slackErrorAt"
FROM "Workspace" WHERE "slackTokenSealed" IS NOT NULL;

INSERT INTO "Channel" ("workspaceId", "kind", "active", "events", "address", "secretSealed")
SELECT "id", 'webhook', "webhookUrl" <> '' AND "webhookSecretSealed" IS NOT NULL, "webhookEvents", "webhookUrl", "webhookSecretSealed"
FROM "Workspace";

ALTER TABLE "Workspace" ADD COLUMN "channelsJson" TEXT NOT NULL DEFAULT '{}';
UPDATE "Workspace" SET "channelsJson" = (
    SELECT coalesce(json_object_agg("kind", "events")::text, '{}') FROM "Channel" WHERE "workspaceId" = "Workspace"."id" AND "active"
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
