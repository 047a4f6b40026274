import { config } from "./config";

/** The console's page for an approval. It opens in the approval's workspace, after sign-in if need be. */
export function approvalUrl(id: string): string {
  return `${config().url}/approvals/${id}`;
}
