import { defineConfig } from "prisma/config";

// `prisma migrate diff` insists on a URL, though it only compares schema files.
export default defineConfig({ datasource: { url: process.env.PRISMA_DIFF_URL ?? "file::memory:" } });
