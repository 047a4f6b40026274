-- AlterTable
ALTER TABLE "Instance" ADD COLUMN     "pushKeysSealed" TEXT;

-- CreateTable
CREATE TABLE "PushDevice" (
    "id" SERIAL NOT NULL,
    "sessionHash" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "subscriptionSealed" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "lastSentAt" TIMESTAMP(3),
    "lastError" TEXT,

    CONSTRAINT "PushDevice_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "PushDevice_sessionHash_key" ON "PushDevice"("sessionHash");

-- CreateIndex
CREATE UNIQUE INDEX "PushDevice_fingerprint_key" ON "PushDevice"("fingerprint");

-- AddForeignKey
ALTER TABLE "PushDevice" ADD CONSTRAINT "PushDevice_sessionHash_fkey" FOREIGN KEY ("sessionHash") REFERENCES "Session"("hash") ON DELETE CASCADE ON UPDATE CASCADE;

