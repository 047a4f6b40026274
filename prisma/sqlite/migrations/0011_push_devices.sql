-- AlterTable
ALTER TABLE "Instance" ADD COLUMN "pushKeysSealed" TEXT;

-- CreateTable
CREATE TABLE "PushDevice" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "sessionHash" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "subscriptionSealed" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "lastSentAt" DATETIME,
    "lastError" TEXT,
    CONSTRAINT "PushDevice_sessionHash_fkey" FOREIGN KEY ("sessionHash") REFERENCES "Session" ("hash") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE UNIQUE INDEX "PushDevice_sessionHash_key" ON "PushDevice"("sessionHash");

-- CreateIndex
CREATE UNIQUE INDEX "PushDevice_fingerprint_key" ON "PushDevice"("fingerprint");

