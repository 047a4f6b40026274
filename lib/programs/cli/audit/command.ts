import { progress } from "../progress";
import { readPublicKey } from "./public-key";
import { verifyExport, type Verification } from "./verify";

function report(file: string, result: Verification): string {
  if (!result.ok) {
    const { problem, signed_through: signed } = result;
    const sound = signed > 0 ? `The log is proven up to entry ${signed}.` : "No entry is proven.";
    return `Not verified. ${file}:${problem.line}: ${problem.message}\n${sound}`;
  }
  return [
    `Verified: workspace ${result.workspace_id} up to entry ${result.entries}, exported at ${result.exported_at}.`,
    `Head hash: ${result.head_hash}`,
    `Longest wait for a signature: ${result.longest_unsigned_seconds} s`,
  ].join("\n");
}

export async function verifyAudit(
  file: string,
  options: { publicKey: string; json?: boolean },
): Promise<void> {
  const meter = progress();
  const result = await verifyExport(file, readPublicKey(options.publicKey), (entries) =>
    meter.show(() => `${file}: entry ${entries}`),
  ).finally(meter.clear);
  if (!result.ok) process.exitCode = 1;
  console.log(options.json ? JSON.stringify(result) : report(file, result));
}
