import { INSTALL_STEP, type Snippet } from "./snippet";

export const relay: Snippet = {
  id: "relay",
  label: "OpenAI relay",
  steps: [
    INSTALL_STEP,
    {
      text: "Point the openai client here, with a key of scope relay. approvalFetch waits out a hold, which needs the scope gateway on that key, or a separate gatewayKey.",
      code: ({ url }) => `import OpenAI from "openai";
import { approvalFetch } from "holdpoint/client";

const openai = new OpenAI({
  baseURL: "${url}/v1",
  apiKey: process.env.HOLDPOINT_KEY,
  fetch: approvalFetch({ onHold: (hold) => console.log("Approve at", hold.url) }),
});
const completion = await openai.chat.completions.create({ model, messages, tools });`,
    },
  ],
  unseen:
    "The relay judges the tool calls in chat completions. It does not see what the agent then runs, tools that the provider runs itself, or other APIs such as Responses.",
};
