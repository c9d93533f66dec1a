// The peers' packages are installed in this folder only. Each loop gets the same server, prompt and
// tools.
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { tool as langchainTool } from "@langchain/core/tools";
import { createReactAgent } from "@langchain/langgraph/prebuilt";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { ChatOpenAI } from "@langchain/openai";
import { Agent, tool as agentsTool, OpenAIProvider, Runner } from "@openai/agents";
import { generateText, jsonSchema, stepCountIs } from "ai";

/**
 * @typedef {{ name: string, description: string, parameters: any, run(input: unknown):
 * Promise<string> }} PeerTool
 * @typedef {{ baseURL: string, databaseUrl: string, system: string, tools: PeerTool[] }} Setting
 * @typedef {(text: string) => Promise<unknown>} Loop
 */

/** @param {Setting} setting @returns {Promise<{ loops: Record<string, Loop>, close(): Promise<void> }>} */
export async function peerLoops({ baseURL, databaseUrl, system, tools }) {
  const checkpointer = PostgresSaver.fromConnString(databaseUrl, { schema: "langgraph" });
  await checkpointer.setup();
  const graph = createReactAgent({
    llm: new ChatOpenAI({
      model: "scripted",
      apiKey: "none",
      maxRetries: 0,
      configuration: { baseURL },
    }),
    tools: tools.map(({ name, description, parameters, run }) =>
      langchainTool(run, { name, description, schema: parameters }),
    ),
    prompt: system,
    checkpointer,
  });

  const runner = new Runner({
    tracingDisabled: true,
    modelProvider: new OpenAIProvider({ apiKey: "none", baseURL, useResponses: false }),
  });
  const agent = new Agent({
    name: "refunds",
    model: "scripted",
    instructions: system,
    tools: tools.map(({ name, description, parameters, run }) =>
      agentsTool({ name, description, parameters, strict: false, execute: run }),
    ),
  });

  const model = createOpenAICompatible({ name: "scripted", baseURL })("scripted");
  const sdkTools = Object.fromEntries(
    tools.map(({ name, description, parameters, run }) => [
      name,
      { description, inputSchema: jsonSchema(parameters), execute: run },
    ]),
  );

  return {
    loops: {
      LangGraph: (text) =>
        graph.invoke(
          { messages: [{ role: "user", content: text }] },
          { configurable: { thread_id: text } },
        ),
      "@openai/agents (stores nothing)": (text) => runner.run(agent, text),
      "Vercel AI SDK (stores nothing)": (prompt) =>
        generateText({
          model,
          system,
          prompt,
          tools: sdkTools,
          stopWhen: stepCountIs(8),
          maxRetries: 0,
        }),
    },
    close: () => checkpointer.end(),
  };
}
