// Receives Holdpoint's webhook, approves the tools in APPROVE_TOOLS and leaves the rest to people.
// Run: WEBHOOK_SECRET=… APPROVE_TOOLS=payments.refund TLS_CERT=cert.pem TLS_KEY=key.pem node examples/callback-bot.mjs
import { createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";

const {
  WEBHOOK_SECRET,
  APPROVE_TOOLS = "",
  TLS_CERT,
  TLS_KEY,
  BOT_PORT = 4654,
  HOLDPOINT_URL = "http://127.0.0.1:4653",
} = process.env;
const webhook = new Webhook(new TextEncoder().encode(WEBHOOK_SECRET), { format: "raw" });

async function approve(id) {
  const body = JSON.stringify({ decision: "approved", reason: "On the bot's list.", actor: "callback bot" });
  const signature = createHmac("sha256", WEBHOOK_SECRET).update(`${id}\n${body}`).digest("hex");
  const url = new URL(`/api/v1/firewall/approvals/${id}/callback`, HOLDPOINT_URL);
  const reply = await fetch(url, {
    method: "POST",
    body,
    headers: { "X-Orca-Signature": `sha256=${signature}` },
  });
  console.log(`Callback for ${id}: ${reply.status}`);
}

createServer({ cert: readFileSync(TLS_CERT), key: readFileSync(TLS_KEY) }, async (request, response) => {
  try {
    const { event, data } = webhook.verify(await text(request), request.headers);
    if (event === "firewall.approval.pending" && APPROVE_TOOLS.split(",").includes(data.tool_name))
      await approve(data.approval_id);
  } catch (error) {
    // Any status but 2xx has Holdpoint send the message again.
    console.error(error.message);
    response.statusCode = 400;
  }
  response.end();
}).listen(BOT_PORT, "127.0.0.1", () => console.log(`Listening at https://127.0.0.1:${BOT_PORT}`));
