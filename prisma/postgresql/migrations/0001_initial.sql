-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

-- CreateTable
CREATE TABLE "Instance" (
    "id" INTEGER NOT NULL,
    "secretCheck" TEXT NOT NULL,

    CONSTRAINT "Instance_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "User" (
    "id" SERIAL NOT NULL,
    "email" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "passwordHash" TEXT,
    "oidcIssuer" TEXT,
    "oidcSubject" TEXT,
    "provisional" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Session" (
    "hash" TEXT NOT NULL,
    "userId" INTEGER NOT NULL,
    "byPassword" BOOLEAN NOT NULL DEFAULT true,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "Workspace" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "configVersion" INTEGER NOT NULL DEFAULT 1,
    "talliedEventId" BIGINT NOT NULL DEFAULT 0,
    "holdsMade" INTEGER NOT NULL DEFAULT 0,
    "auditSeq" INTEGER NOT NULL DEFAULT 0,
    "auditHash" TEXT NOT NULL DEFAULT '',
    "webhookUrl" TEXT NOT NULL DEFAULT '',
    "webhookSecretSealed" TEXT,
    "webhookEvents" TEXT NOT NULL DEFAULT 'firewall.approval.pending',
    "callbackEnabled" BOOLEAN NOT NULL DEFAULT true,
    "timeoutSeconds" INTEGER NOT NULL DEFAULT 86400,
    "useSeconds" INTEGER NOT NULL DEFAULT 3600,
    "cooldownSeconds" INTEGER NOT NULL DEFAULT 300,
    "eventRetentionDays" INTEGER NOT NULL DEFAULT 30,
    "shownArgsRetentionDays" INTEGER NOT NULL DEFAULT 7,
    "slackTokenSealed" TEXT,
    "slackSecretSealed" TEXT,
    "slackTeamId" TEXT NOT NULL DEFAULT '',
    "slackTeamName" TEXT NOT NULL DEFAULT '',
    "slackChannel" TEXT NOT NULL DEFAULT '',
    "slackShowArgs" BOOLEAN NOT NULL DEFAULT false,
    "slackFreeAt" TIMESTAMP(3),
    "slackError" TEXT,
    "slackErrorAt" TIMESTAMP(3),

    CONSTRAINT "Workspace_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Member" (
    "id" SERIAL NOT NULL,
    "workspaceId" INTEGER NOT NULL,
    "userId" INTEGER NOT NULL,
    "role" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Member_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Invitation" (
    "id" SERIAL NOT NULL,
    "workspaceId" INTEGER NOT NULL,
    "email" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "invitedBy" INTEGER NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Invitation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Token" (
    "id" SERIAL NOT NULL,
    "memberId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "prefix" TEXT NOT NULL,
    "scopes" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Token_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Key" (
    "id" SERIAL NOT NULL,
    "workspaceId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "prefix" TEXT NOT NULL,
    "previousHash" TEXT,
    "previousUntil" TIMESTAMP(3),
    "scopes" TEXT NOT NULL,
    "policyId" INTEGER,
    "ownerEmail" TEXT,
    "ratePerMinute" INTEGER,
    "builtIn" BOOLEAN NOT NULL DEFAULT false,
    "expiresAt" TIMESTAMP(3),
    "revokedAt" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Key_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Policy" (
    "id" SERIAL NOT NULL,
    "workspaceId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "enabled" BOOLEAN NOT NULL,
    "isDefault" BOOLEAN NOT NULL,
    "defaultVerdict" TEXT NOT NULL,
    "shadowMode" BOOLEAN NOT NULL,
    "isProtected" BOOLEAN NOT NULL DEFAULT false,
    "showArgsJson" TEXT NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Policy_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Rule" (
    "id" SERIAL NOT NULL,
    "workspaceId" INTEGER NOT NULL,
    "policyId" INTEGER NOT NULL,
    "definitionJson" TEXT NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Rule_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "PolicyVersion" (
    "policyId" INTEGER NOT NULL,
    "version" INTEGER NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "actorJson" TEXT NOT NULL,
    "fieldsJson" TEXT NOT NULL,
    "changesJson" TEXT NOT NULL,

    CONSTRAINT "PolicyVersion_pkey" PRIMARY KEY ("policyId","version")
);

-- CreateTable
CREATE TABLE "RuleRevision" (
    "ruleId" INTEGER NOT NULL,
    "fromVersion" INTEGER NOT NULL,
    "untilVersion" INTEGER,
    "policyId" INTEGER NOT NULL,
    "definitionJson" TEXT NOT NULL,

    CONSTRAINT "RuleRevision_pkey" PRIMARY KEY ("ruleId","fromVersion")
);

-- CreateTable
CREATE TABLE "Skill" (
    "id" SERIAL NOT NULL,
    "workspaceId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "mode" TEXT NOT NULL,
    "showArgsJson" TEXT NOT NULL,

    CONSTRAINT "Skill_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Upstream" (
    "id" SERIAL NOT NULL,
    "workspaceId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "baseUrl" TEXT NOT NULL,
    "apiKeySealed" TEXT,
    "modelsJson" TEXT NOT NULL,
    "pricesJson" TEXT NOT NULL,

    CONSTRAINT "Upstream_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "McpServer" (
    "id" SERIAL NOT NULL,
    "workspaceId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "headerNamesJson" TEXT NOT NULL,
    "headersSealed" TEXT,

    CONSTRAINT "McpServer_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ParkedCompletion" (
    "id" TEXT NOT NULL,
    "workspaceId" INTEGER NOT NULL,
    "keyId" INTEGER NOT NULL,
    "requestHash" TEXT NOT NULL,
    "approvalIds" TEXT NOT NULL,
    "rejected" BOOLEAN NOT NULL,
    "endsAt" TIMESTAMP(3) NOT NULL,
    "sealed" TEXT,

    CONSTRAINT "ParkedCompletion_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Spend" (
    "keyId" INTEGER NOT NULL,
    "scope" TEXT NOT NULL,
    "cents" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Spend_pkey" PRIMARY KEY ("keyId","scope")
);

-- CreateTable
CREATE TABLE "Approval" (
    "seq" SERIAL NOT NULL,
    "id" TEXT NOT NULL,
    "workspaceId" INTEGER NOT NULL,
    "state" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "keyId" INTEGER NOT NULL,
    "keyName" TEXT NOT NULL,
    "ownerEmail" TEXT,
    "clientId" TEXT,
    "parkedId" TEXT,
    "isTest" BOOLEAN NOT NULL,
    "toolName" TEXT NOT NULL,
    "skillName" TEXT,
    "argsHash" TEXT NOT NULL,
    "matchKey" TEXT NOT NULL,
    "requestId" TEXT NOT NULL,
    "conversationId" TEXT,
    "agentRunId" TEXT,
    "agentId" TEXT,
    "justification" TEXT,
    "previousApprovalId" TEXT,
    "heldBecause" TEXT NOT NULL,
    "clausesJson" TEXT NOT NULL,
    "notes" TEXT,
    "policyId" INTEGER,
    "policyName" TEXT,
    "ruleId" INTEGER,
    "ruleLabel" TEXT,
    "ruleVersion" INTEGER,
    "demandsJson" TEXT NOT NULL,
    "grantable" BOOLEAN NOT NULL,
    "votesJson" TEXT NOT NULL,
    "showsArgs" BOOLEAN NOT NULL,
    "useSeconds" INTEGER NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "lastAskedAt" TIMESTAMP(3) NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "decidedAt" TIMESTAMP(3),
    "useBy" TIMESTAMP(3),
    "claimedAt" TIMESTAMP(3),
    "endsAt" TIMESTAMP(3) NOT NULL,
    "endedReason" TEXT,
    "outcomeJson" TEXT,

    CONSTRAINT "Approval_pkey" PRIMARY KEY ("seq")
);

-- CreateTable
CREATE TABLE "Grant" (
    "id" SERIAL NOT NULL,
    "workspaceId" INTEGER NOT NULL,
    "approvalId" TEXT NOT NULL,
    "keyId" INTEGER NOT NULL,
    "keyName" TEXT NOT NULL,
    "toolName" TEXT NOT NULL,
    "skillName" TEXT,
    "conversationId" TEXT,
    "policyId" INTEGER NOT NULL,
    "ruleId" INTEGER NOT NULL,
    "ruleLabel" TEXT NOT NULL,
    "grantedBy" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "maxUses" INTEGER,
    "uses" INTEGER NOT NULL DEFAULT 0,
    "endedReason" TEXT,

    CONSTRAINT "Grant_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ShownArgs" (
    "approvalId" TEXT NOT NULL,
    "workspaceId" INTEGER NOT NULL,
    "sealed" TEXT NOT NULL,

    CONSTRAINT "ShownArgs_pkey" PRIMARY KEY ("approvalId")
);

-- CreateTable
CREATE TABLE "SlackPost" (
    "approvalId" TEXT NOT NULL,
    "channelId" TEXT NOT NULL,
    "ts" TEXT NOT NULL,

    CONSTRAINT "SlackPost_pkey" PRIMARY KEY ("approvalId")
);

-- CreateTable
CREATE TABLE "Event" (
    "id" BIGSERIAL NOT NULL,
    "workspaceId" INTEGER NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "source" TEXT NOT NULL,
    "requestId" TEXT NOT NULL,
    "keyId" INTEGER NOT NULL,
    "keyName" TEXT NOT NULL,
    "toolName" TEXT NOT NULL,
    "skillName" TEXT,
    "argsHash" TEXT NOT NULL,
    "verdict" TEXT NOT NULL,
    "reasonCode" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "policyId" INTEGER,
    "policyName" TEXT,
    "ruleId" INTEGER,
    "ruleLabel" TEXT,
    "approvalId" TEXT,
    "conversationId" TEXT,
    "agentRunId" TEXT,
    "agentId" TEXT,
    "costCents" DOUBLE PRECISION,
    "hour" INTEGER NOT NULL,
    "shadowVerdict" TEXT,

    CONSTRAINT "Event_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Tally" (
    "workspaceId" INTEGER NOT NULL,
    "hour" INTEGER NOT NULL,
    "verdict" TEXT NOT NULL,
    "shadowVerdict" TEXT NOT NULL,
    "policyId" INTEGER NOT NULL,
    "ruleId" INTEGER NOT NULL,
    "toolName" TEXT NOT NULL,
    "keyId" INTEGER NOT NULL,
    "calls" INTEGER NOT NULL,
    "firstId" BIGINT NOT NULL,
    "lastId" BIGINT NOT NULL,

    CONSTRAINT "Tally_pkey" PRIMARY KEY ("workspaceId","hour","verdict","shadowVerdict","policyId","ruleId","toolName","keyId")
);

-- CreateTable
CREATE TABLE "SeenTool" (
    "id" SERIAL NOT NULL,
    "workspaceId" INTEGER NOT NULL,
    "toolName" TEXT NOT NULL,
    "calls" DOUBLE PRECISION NOT NULL,
    "lastSeenAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "SeenTool_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AuditEntry" (
    "workspaceId" INTEGER NOT NULL,
    "seq" INTEGER NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "action" TEXT NOT NULL,
    "actorJson" TEXT NOT NULL,
    "targetJson" TEXT NOT NULL,
    "detailsJson" TEXT NOT NULL,
    "actorText" TEXT NOT NULL,
    "targetText" TEXT NOT NULL,
    "prevHash" TEXT NOT NULL,
    "hash" TEXT NOT NULL,

    CONSTRAINT "AuditEntry_pkey" PRIMARY KEY ("workspaceId","seq")
);

-- CreateTable
CREATE TABLE "OutboxMessage" (
    "id" SERIAL NOT NULL,
    "messageId" TEXT NOT NULL,
    "workspaceId" INTEGER NOT NULL,
    "destination" TEXT NOT NULL DEFAULT 'webhook',
    "event" TEXT NOT NULL,
    "approvalId" TEXT,
    "body" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "nextAttemptAt" TIMESTAMP(3),
    "lastStatus" INTEGER,
    "lastError" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "deliveredAt" TIMESTAMP(3),

    CONSTRAINT "OutboxMessage_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AuditCheckpoint" (
    "workspaceId" INTEGER NOT NULL,
    "seq" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,
    "signedAt" TIMESTAMP(3) NOT NULL,
    "signature" TEXT NOT NULL,

    CONSTRAINT "AuditCheckpoint_pkey" PRIMARY KEY ("workspaceId","seq")
);

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE INDEX "Member_userId_idx" ON "Member"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Member_workspaceId_userId_key" ON "Member"("workspaceId", "userId");

-- CreateIndex
CREATE UNIQUE INDEX "Invitation_hash_key" ON "Invitation"("hash");

-- CreateIndex
CREATE UNIQUE INDEX "Invitation_workspaceId_email_key" ON "Invitation"("workspaceId", "email");

-- CreateIndex
CREATE UNIQUE INDEX "Token_hash_key" ON "Token"("hash");

-- CreateIndex
CREATE INDEX "Token_memberId_idx" ON "Token"("memberId");

-- CreateIndex
CREATE UNIQUE INDEX "Key_hash_key" ON "Key"("hash");

-- CreateIndex
CREATE UNIQUE INDEX "Key_previousHash_key" ON "Key"("previousHash");

-- CreateIndex
CREATE INDEX "Key_workspaceId_idx" ON "Key"("workspaceId");

-- CreateIndex
CREATE UNIQUE INDEX "Policy_workspaceId_name_key" ON "Policy"("workspaceId", "name");

-- CreateIndex
CREATE INDEX "Rule_workspaceId_idx" ON "Rule"("workspaceId");

-- CreateIndex
CREATE INDEX "Rule_policyId_idx" ON "Rule"("policyId");

-- CreateIndex
CREATE INDEX "RuleRevision_policyId_idx" ON "RuleRevision"("policyId");

-- CreateIndex
CREATE UNIQUE INDEX "Skill_workspaceId_name_key" ON "Skill"("workspaceId", "name");

-- CreateIndex
CREATE UNIQUE INDEX "Upstream_workspaceId_name_key" ON "Upstream"("workspaceId", "name");

-- CreateIndex
CREATE UNIQUE INDEX "McpServer_workspaceId_name_key" ON "McpServer"("workspaceId", "name");

-- CreateIndex
CREATE INDEX "ParkedCompletion_keyId_requestHash_idx" ON "ParkedCompletion"("keyId", "requestHash");

-- CreateIndex
CREATE INDEX "ParkedCompletion_endsAt_idx" ON "ParkedCompletion"("endsAt");

-- CreateIndex
CREATE UNIQUE INDEX "Approval_id_key" ON "Approval"("id");

-- CreateIndex
CREATE INDEX "Approval_workspaceId_seq_idx" ON "Approval"("workspaceId", "seq");

-- CreateIndex
CREATE INDEX "Approval_workspaceId_state_seq_idx" ON "Approval"("workspaceId", "state", "seq");

-- CreateIndex
CREATE INDEX "Approval_workspaceId_createdAt_idx" ON "Approval"("workspaceId", "createdAt");

-- CreateIndex
CREATE INDEX "Approval_matchKey_endsAt_idx" ON "Approval"("matchKey", "endsAt");

-- CreateIndex
CREATE INDEX "Approval_state_expiresAt_idx" ON "Approval"("state", "expiresAt");

-- CreateIndex
CREATE INDEX "Approval_keyId_state_endsAt_idx" ON "Approval"("keyId", "state", "endsAt");

-- CreateIndex
CREATE INDEX "Grant_workspaceId_expiresAt_idx" ON "Grant"("workspaceId", "expiresAt");

-- CreateIndex
CREATE INDEX "Event_workspaceId_id_idx" ON "Event"("workspaceId", "id");

-- CreateIndex
CREATE INDEX "Event_workspaceId_agentRunId_id_idx" ON "Event"("workspaceId", "agentRunId", "id");

-- CreateIndex
CREATE INDEX "Event_workspaceId_conversationId_id_idx" ON "Event"("workspaceId", "conversationId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "SeenTool_workspaceId_toolName_key" ON "SeenTool"("workspaceId", "toolName");

-- CreateIndex
CREATE INDEX "AuditEntry_workspaceId_action_seq_idx" ON "AuditEntry"("workspaceId", "action", "seq");

-- CreateIndex
CREATE INDEX "OutboxMessage_workspaceId_destination_nextAttemptAt_idx" ON "OutboxMessage"("workspaceId", "destination", "nextAttemptAt");

-- CreateIndex
CREATE INDEX "OutboxMessage_workspaceId_id_idx" ON "OutboxMessage"("workspaceId", "id");

-- CreateIndex
CREATE INDEX "OutboxMessage_approvalId_idx" ON "OutboxMessage"("approvalId");

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Member" ADD CONSTRAINT "Member_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Member" ADD CONSTRAINT "Member_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Invitation" ADD CONSTRAINT "Invitation_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Token" ADD CONSTRAINT "Token_memberId_fkey" FOREIGN KEY ("memberId") REFERENCES "Member"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Rule" ADD CONSTRAINT "Rule_policyId_fkey" FOREIGN KEY ("policyId") REFERENCES "Policy"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PolicyVersion" ADD CONSTRAINT "PolicyVersion_policyId_fkey" FOREIGN KEY ("policyId") REFERENCES "Policy"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RuleRevision" ADD CONSTRAINT "RuleRevision_policyId_fkey" FOREIGN KEY ("policyId") REFERENCES "Policy"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ShownArgs" ADD CONSTRAINT "ShownArgs_approvalId_fkey" FOREIGN KEY ("approvalId") REFERENCES "Approval"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SlackPost" ADD CONSTRAINT "SlackPost_approvalId_fkey" FOREIGN KEY ("approvalId") REFERENCES "Approval"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "OutboxMessage" ADD CONSTRAINT "OutboxMessage_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

