import { Api } from "./api";

export const RETRY_HEADER = "x-orcarouter-firewall-approval";

/** The call that `HOLD_PROD_WRITES` holds. */
export const prodWrite = (args: object = {}, fields: object = {}) => ({
  tool_name: "db.write",
  arguments: { connection: "prod", ...args },
  ...fields,
});

/** An agent with a key. Paths are relative to /api/v1/firewall/. */
export class Agent extends Api {
  constructor(
    url: string,
    readonly key: string,
    readonly keyId?: number,
  ) {
    super(`${url}/api/v1/firewall/`, { authorization: `Bearer ${key}` });
  }

  evaluate(call: unknown) {
    return this.post("evaluate", call);
  }

  /** Sends a call that must be held, and gives its approval's id. */
  async hold(call: unknown = prodWrite()): Promise<string> {
    const reply = await this.evaluate(call);
    if (reply.verdict !== "pending_approval") throw new Error(`Not held: ${JSON.stringify(reply)}`);
    return reply.approval_id;
  }

  poll(id: string, waitSeconds?: number) {
    return this.get(`approvals/${id}${waitSeconds ? `?wait=${waitSeconds}` : ""}`);
  }

  retry(id: string, call: unknown = prodWrite()) {
    return this.call("POST", "evaluate", call, { [RETRY_HEADER]: id });
  }
}
