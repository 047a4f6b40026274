import { codingAgent } from "./coding-agent";
import { anyOf, holds, spellings, type Preset } from "./preset";

const destructiveTools: Preset = {
  id: "destructive-tools",
  name: "Human-in-the-loop for destructive tools",
  description: "Holds tools whose names say that they delete, destroy, purge, drop, truncate or terminate.",
  rules: () =>
    holds("destructive tools", [
      ...["delete", "destroy", "purge", "truncate", "terminate", "drop table", "drop database"].flatMap(
        spellings,
      ),
      ...["*.drop", "*.remove", "*.wipe", "wipe*"],
    ]),
};

const ON_PRODUCTION = {
  path: anyOf(
    "connection",
    "connection_name",
    "connectionName",
    "database",
    "database_name",
    "db",
    "env",
    "environment",
  ),
  op: "regex",
  value: "(?:^|[^a-z])(?:prod(?:uction|db)?|prd|live)(?:[^a-z]|$)",
  ignore_case: true,
  required: true,
};
const CHANGES_DATA = {
  path: anyOf("sql", "query", "statement"),
  op: "regex",
  value: String.raw`\b(?:insert|update|delete|drop|alter|truncate|create|grant|revoke|merge|replace\s+into)\b`,
  ignore_case: true,
};
const WRITE_TOOLS = ["write", "insert", "update", "delete", "drop", "migrate"].map((verb) => `*db.${verb}*`);
const SQL_TOOLS = [
  "*sql*",
  "*Sql*",
  "*SQL*",
  "*db.*",
  "*db_*",
  "*database*",
  "*postgres*",
  "*.query",
  "*run*Query",
];

const productionDatabases: Preset = {
  id: "production-databases",
  name: "Production databases",
  description:
    "Holds database writes, and SQL that changes data, when the call names production or names no database.",
  rules: () => [
    ...holds("production writes", [...WRITE_TOOLS, "*db_write*", "*dbWrite*"], [ON_PRODUCTION]),
    ...holds("SQL that changes production", SQL_TOOLS, [CHANGES_DATA, ON_PRODUCTION]),
  ],
};

const DEFAULT_AMOUNT = 100;
const PAYING_TOOLS = [
  ...[
    "*.refund",
    "*.charge",
    "*.transfer",
    "*.pay",
    "refund_*",
    "*refund*.create",
    "*payment*.create",
    "*payment*.send",
  ],
  ...["*create_refund", "*createRefund", "*create_payment", "*createPayment", "*issue_refund"],
];
const MONEY_TOOLS = ["pay", "refund", "charge", "transfer"].flatMap(spellings);
const NAMES_A_SUM = {
  path: `$..${anyOf("amount", "Amount", "amount_cents", "amountCents", "amount_usd", "cents", "total", "sum").slice(1)}`,
  op: "exists",
};

const payments: Preset = {
  id: "payments",
  name: "Payments above an amount",
  description:
    "Holds payments, charges, refunds and transfers whose amount is above the limit or cannot be read. The limit is in the tool's own unit.",
  amount: { label: "Hold above", default: DEFAULT_AMOUNT },
  rules({ amount = DEFAULT_AMOUNT }) {
    const above = { path: "$.amount", op: "gt", value: amount, required: true };
    // The wider names also fit look-ups such as get_refund, which carry no sum.
    return [
      ...holds("large payments", PAYING_TOOLS, [above]),
      ...holds("large payments", MONEY_TOOLS, [above, NAMES_A_SUM]),
    ];
  },
};

const outboundMessages: Preset = {
  id: "outbound-messages",
  name: "Outbound messages",
  description:
    "Holds tools that send email, text messages, chat messages or posts. Reading and drafting go on.",
  rules: () =>
    holds("outbound messages", [
      ...["send mail", "send message", "send sms", "post message"].flatMap(spellings),
      ...[
        "*Send*mail*",
        "*mail*.send",
        "*mail_send",
        "*sms.send",
        "*message*.send",
        "*slack.send",
        "*slack.post",
      ],
      ...["*mail*reply*", "*reply_to_*", "*post_tweet", "*create_tweet"],
    ]),
};

const CREDENTIALS = ["aws_access_key", "aws_secret_key", "openai_key", "anthropic_key", "bearer_token"];

const secrets: Preset = {
  id: "secrets",
  name: "Secrets in arguments",
  description:
    "Holds any call whose arguments carry an AWS, OpenAI or Anthropic key or a bearer token. The reviewer sees it masked.",
  // Not `sanitize`: the first match decides, so adding a made-up key would carry a call past every later rule.
  rules: () => holds("secrets in arguments", ["*"], [{ path: "$", op: "has_secret", value: CREDENTIALS }]),
};

export const PRESETS: Preset[] = [
  destructiveTools,
  productionDatabases,
  payments,
  codingAgent,
  outboundMessages,
  secrets,
];
