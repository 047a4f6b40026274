export type AgentName = "sample-support-agent" | "sample-ops-agent" | "sample-coding-agent";

export interface SampleCall {
  tool_name: string;
  arguments: object;
  justification?: string;
  call_context?: object;
}

/** A piece of an agent's work. Only its last call may be held. */
export interface Task {
  agent: AgentName;
  /** The number makes each run's arguments its own. */
  calls: (number: number) => SampleCall[];
  /** What a reviewer says who rejects it. */
  objection?: string;
}

const refund = (amount: (number: number) => number): Task => ({
  agent: "sample-support-agent",
  calls: (number) => [
    { tool_name: "orders.lookup", arguments: { order: `A-${number}` } },
    {
      tool_name: "payments.refund",
      arguments: { order: `A-${number}`, amount: amount(number), currency: "EUR" },
      justification: "The order was charged twice.",
    },
  ],
  objection: "Only one of the two charges went through.",
});

export const smallRefund = refund((number) => 12 + (number % 80));
export const largeRefund = refund((number) => 206 + (number % 500));

/** Each credit is small, and the last takes the customer past the day's limit. */
export const splitCredit: Task = {
  agent: "sample-support-agent",
  calls: (number) =>
    [95, 90, 99].map((amount) => ({
      tool_name: "credits.issue",
      arguments: { customer: `C-${number}`, amount, currency: "EUR" },
      call_context: { ticket: `https://support.example.com/tickets/${number}`, channel: "chat" },
    })),
};

export const answerTicket: Task = {
  agent: "sample-support-agent",
  calls: (number) => [
    { tool_name: "tickets.read", arguments: { ticket: number } },
    { tool_name: "orders.lookup", arguments: { order: `A-${number}` } },
    { tool_name: "email.send", arguments: { to: "customer@example.com", subject: `Your order A-${number}` } },
  ],
};

export const repairOrder: Task = {
  agent: "sample-ops-agent",
  calls: (number) => {
    const sql = `UPDATE orders SET status = 'refunded' WHERE id = ${number}`;
    return [
      { tool_name: "db.write", arguments: { connection: "staging", sql } },
      {
        tool_name: "db.write",
        arguments: { connection: "prod", sql },
        justification: "Marks the order as refunded. The same statement worked on staging.",
      },
    ];
  },
  objection: "Use the orders service, so that the customer is told.",
};

export const clearExports: Task = {
  agent: "sample-ops-agent",
  calls: (number) => [
    { tool_name: "logs.search", arguments: { query: "disk usage above 90%" } },
    {
      tool_name: "files.delete",
      arguments: { path: `/srv/exports/batch-${number}`, recursive: true },
      justification: "The disk is 93% full, and these exports are over 90 days old.",
    },
  ],
  objection: "These have not been archived yet.",
};

export const apologise: Task = {
  agent: "sample-support-agent",
  calls: (number) => [
    { tool_name: "tickets.read", arguments: { ticket: number } },
    {
      tool_name: "email.send",
      arguments: {
        to: ["customer@example.com"],
        bcc: ["archive@example.net"],
        subject: `Your refund for order A-${number}`,
        body: "Hello,\n\nWe charged you twice, and we are sorry. The second charge will be back on your card within five days.",
      },
    },
  ],
  objection: "That archive is not ours.",
};

const workflow = (branches: string, minutes: number): string =>
  `    branches: [${branches}]\njobs:\n  deploy:\n    timeout-minutes: ${minutes}\n`;

export const editWorkflow: Task = {
  agent: "sample-coding-agent",
  calls: (number) => {
    const file_path = ".github/workflows/deploy.yml";
    return [
      { tool_name: "Read", arguments: { file_path } },
      {
        tool_name: "Edit",
        arguments: {
          file_path,
          old_string: workflow("main", 10),
          new_string: workflow(`main, fix-${number}`, 30),
        },
      },
    ];
  },
  objection: "Only main may deploy.",
};

export const pushFix: Task = {
  agent: "sample-coding-agent",
  calls: (number) => [
    { tool_name: "Bash", arguments: { command: "npm test" } },
    {
      tool_name: "Bash",
      arguments: {
        command: `git commit --amend -m "Retry failed uploads" && git push --force origin fix-${number}`,
      },
    },
  ],
  objection: "Others have pulled that branch.",
};

export const dropTable: Task = {
  agent: "sample-ops-agent",
  calls: (number) => [
    { tool_name: "logs.search", arguments: { query: "slow queries" } },
    { tool_name: "db.drop", arguments: { connection: "prod", table: `orders_copy_${number}` } },
  ],
};

/** A run's calls, as they are sent to the gate. */
export function requestsOf({ calls }: Task, number: number): SampleCall[] {
  return calls(number).map((call) => ({
    ...call,
    agent_run_id: `sample-run-${number}`,
    accepts_edits: true,
  }));
}
