-- CreateTable
CREATE TABLE "Instance" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "secretCheck" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "User" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "email" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "passwordHash" TEXT,
    "oidcIssuer" TEXT,
    "oidcSubject" TEXT,
    "provisional" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Session" (
    "hash" TEXT NOT NULL PRIMARY KEY,
    "userId" INTEGER NOT NULL,
    "byPassword" BOOLEAN NOT NULL DEFAULT true,
    "expiresAt" DATETIME NOT NULL,
    CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Workspace" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "name" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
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
    "slackFreeAt" DATETIME,
    "slackError" TEXT,
    "slackErrorAt" DATETIME
);

-- CreateTable
CREATE TABLE "Member" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "workspaceId" INTEGER NOT NULL,
    "userId" INTEGER NOT NULL,
    "role" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "Member_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "Member_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Invitation" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "workspaceId" INTEGER NOT NULL,
    "email" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "invitedBy" INTEGER NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    CONSTRAINT "Invitation_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Token" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "memberId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "prefix" TEXT NOT NULL,
    "scopes" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "Token_memberId_fkey" FOREIGN KEY ("memberId") REFERENCES "Member" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Key" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "workspaceId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "prefix" TEXT NOT NULL,
    "previousHash" TEXT,
    "previousUntil" DATETIME,
    "scopes" TEXT NOT NULL,
    "policyId" INTEGER,
    "ownerEmail" TEXT,
    "ratePerMinute" INTEGER,
    "builtIn" BOOLEAN NOT NULL DEFAULT false,
    "expiresAt" DATETIME,
    "revokedAt" DATETIME,
    "createdAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Policy" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "workspaceId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "enabled" BOOLEAN NOT NULL,
    "isDefault" BOOLEAN NOT NULL,
    "defaultVerdict" TEXT NOT NULL,
    "shadowMode" BOOLEAN NOT NULL,
    "isProtected" BOOLEAN NOT NULL DEFAULT false,
    "showArgsJson" TEXT NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Rule" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "workspaceId" INTEGER NOT NULL,
    "policyId" INTEGER NOT NULL,
    "definitionJson" TEXT NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Rule_policyId_fkey" FOREIGN KEY ("policyId") REFERENCES "Policy" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "PolicyVersion" (
    "policyId" INTEGER NOT NULL,
    "version" INTEGER NOT NULL,
    "at" DATETIME NOT NULL,
    "actorJson" TEXT NOT NULL,
    "fieldsJson" TEXT NOT NULL,
    "changesJson" TEXT NOT NULL,

    PRIMARY KEY ("policyId", "version"),
    CONSTRAINT "PolicyVersion_policyId_fkey" FOREIGN KEY ("policyId") REFERENCES "Policy" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "RuleRevision" (
    "ruleId" INTEGER NOT NULL,
    "fromVersion" INTEGER NOT NULL,
    "untilVersion" INTEGER,
    "policyId" INTEGER NOT NULL,
    "definitionJson" TEXT NOT NULL,

    PRIMARY KEY ("ruleId", "fromVersion"),
    CONSTRAINT "RuleRevision_policyId_fkey" FOREIGN KEY ("policyId") REFERENCES "Policy" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Skill" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "workspaceId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "mode" TEXT NOT NULL,
    "showArgsJson" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Upstream" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "workspaceId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "baseUrl" TEXT NOT NULL,
    "apiKeySealed" TEXT,
    "modelsJson" TEXT NOT NULL,
    "pricesJson" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "McpServer" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "workspaceId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "headerNamesJson" TEXT NOT NULL,
    "headersSealed" TEXT
);

-- CreateTable
CREATE TABLE "ParkedCompletion" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "workspaceId" INTEGER NOT NULL,
    "keyId" INTEGER NOT NULL,
    "requestHash" TEXT NOT NULL,
    "approvalIds" TEXT NOT NULL,
    "rejected" BOOLEAN NOT NULL,
    "endsAt" DATETIME NOT NULL,
    "sealed" TEXT
);

-- CreateTable
CREATE TABLE "Spend" (
    "keyId" INTEGER NOT NULL,
    "scope" TEXT NOT NULL,
    "cents" REAL NOT NULL,

    PRIMARY KEY ("keyId", "scope")
);

-- CreateTable
CREATE TABLE "Approval" (
    "seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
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
    "createdAt" DATETIME NOT NULL,
    "lastAskedAt" DATETIME NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "decidedAt" DATETIME,
    "useBy" DATETIME,
    "claimedAt" DATETIME,
    "endsAt" DATETIME NOT NULL,
    "endedReason" TEXT,
    "outcomeJson" TEXT
);

-- CreateTable
CREATE TABLE "Grant" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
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
    "createdAt" DATETIME NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "maxUses" INTEGER,
    "uses" INTEGER NOT NULL DEFAULT 0,
    "endedReason" TEXT
);

-- CreateTable
CREATE TABLE "ShownArgs" (
    "approvalId" TEXT NOT NULL PRIMARY KEY,
    "workspaceId" INTEGER NOT NULL,
    "sealed" TEXT NOT NULL,
    CONSTRAINT "ShownArgs_approvalId_fkey" FOREIGN KEY ("approvalId") REFERENCES "Approval" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "SlackPost" (
    "approvalId" TEXT NOT NULL PRIMARY KEY,
    "channelId" TEXT NOT NULL,
    "ts" TEXT NOT NULL,
    CONSTRAINT "SlackPost_approvalId_fkey" FOREIGN KEY ("approvalId") REFERENCES "Approval" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Event" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "workspaceId" INTEGER NOT NULL,
    "at" DATETIME NOT NULL,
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
    "costCents" REAL,
    "hour" INTEGER NOT NULL,
    "shadowVerdict" TEXT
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

    PRIMARY KEY ("workspaceId", "hour", "verdict", "shadowVerdict", "policyId", "ruleId", "toolName", "keyId")
);

-- CreateTable
CREATE TABLE "SeenTool" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "workspaceId" INTEGER NOT NULL,
    "toolName" TEXT NOT NULL,
    "calls" REAL NOT NULL,
    "lastSeenAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "AuditEntry" (
    "workspaceId" INTEGER NOT NULL,
    "seq" INTEGER NOT NULL,
    "at" DATETIME NOT NULL,
    "action" TEXT NOT NULL,
    "actorJson" TEXT NOT NULL,
    "targetJson" TEXT NOT NULL,
    "detailsJson" TEXT NOT NULL,
    "actorText" TEXT NOT NULL,
    "targetText" TEXT NOT NULL,
    "prevHash" TEXT NOT NULL,
    "hash" TEXT NOT NULL,

    PRIMARY KEY ("workspaceId", "seq")
);

-- CreateTable
CREATE TABLE "OutboxMessage" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "messageId" TEXT NOT NULL,
    "workspaceId" INTEGER NOT NULL,
    "destination" TEXT NOT NULL DEFAULT 'webhook',
    "event" TEXT NOT NULL,
    "approvalId" TEXT,
    "body" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "nextAttemptAt" DATETIME,
    "lastStatus" INTEGER,
    "lastError" TEXT,
    "createdAt" DATETIME NOT NULL,
    "deliveredAt" DATETIME,
    CONSTRAINT "OutboxMessage_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "AuditCheckpoint" (
    "workspaceId" INTEGER NOT NULL,
    "seq" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,
    "signedAt" DATETIME NOT NULL,
    "signature" TEXT NOT NULL,

    PRIMARY KEY ("workspaceId", "seq")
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

