import { randomUUID } from "node:crypto";
import type { Agent } from "./agent";
import { Api } from "./api";

export const LYNX = "/openapi/v1/firewall-approvals";

export const lynxHeaders = (key?: string, clientId = "client-1") => ({
  ...(key && { "x-api-key": key }),
  ...(clientId && { "x-lynx-client-id": clientId }),
});

export const lynxClient = (agent: Agent, clientId?: string) =>
  new Api(agent.base, lynxHeaders(agent.key, clientId));

export const lynxRequest = (fields: object = {}) => ({
  clientRequestId: randomUUID(),
  runId: "run-1",
  sessionId: "session-1",
  agentId: "billing-agent",
  toolName: "db.write",
  inputHash: "9f86d081",
  reason: "refunds above 100 need a person",
  timeoutMs: 60_000,
  ...fields,
});
