// For each agent framework: a model that asks for two writes and then repeats what it was told, and the tool.
import { setTracingDisabled, tool as agentTool, Usage } from "@openai/agents";
import { tool as aiTool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { z } from "zod";

const parameters = z.object({ connection: z.string(), sql: z.string() });
const calls = ["wanted", "unwanted"].map((sql) => ({
  id: `call-${sql}`,
  text: JSON.stringify({ connection: "prod", sql }),
}));
const execute = async ({ sql }) => {
  console.log(`Running ${sql}`);
  return "1 row";
};

export const prompt = "Tidy the table.";

export const ai = {
  tools: { db_write: aiTool({ inputSchema: parameters, execute }) },
  model: new MockLanguageModelV3({
    doGenerate: async ({ prompt }) => {
      const results = prompt.find(({ role }) => role === "tool");
      return {
        content: results
          ? [{ type: "text", text: JSON.stringify(results.content) }]
          : calls.map(({ id, text }) => ({
              type: "tool-call",
              toolCallId: id,
              toolName: "db_write",
              input: text,
            })),
        finishReason: { unified: results ? "stop" : "tool-calls" },
        usage: { inputTokens: {}, outputTokens: {} },
        warnings: [],
      };
    },
  }),
};

setTracingDisabled(true);
export const agents = {
  tools: [agentTool({ name: "db_write", description: "Writes", parameters, execute })],
  model: {
    async getResponse({ input }) {
      const results = [input].flat().filter(({ type }) => type === "function_call_result");
      const content = [{ type: "output_text", text: JSON.stringify(results) }];
      const output =
        results.length > 0
          ? [{ type: "message", role: "assistant", status: "completed", content }]
          : calls.map(({ id, text }) => ({
              type: "function_call",
              callId: id,
              name: "db_write",
              arguments: text,
            }));
      return { usage: new Usage(), output };
    },
  },
};
