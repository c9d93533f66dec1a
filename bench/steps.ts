import OpenAI from "openai";
import type { ChatCompletionMessageParam } from "openai/resources/chat/completions";
import { acceptMessage } from "@/lib/agent/accept-message";
import { AGENT_PROMPT } from "@/lib/agent/prompt";
import { TOOLS } from "@/lib/agent/tools";
import type { Tool } from "@/lib/agent/tools/define-tool";
import { toolSpecs } from "@/lib/agent/tools/specs";
import { workConversation } from "@/lib/agent/work-conversation";
import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { updateSettings } from "@/lib/desk/settings/update";
import { DESK } from "@/lib/domain/actor";
import { must } from "@/lib/domain/result";
import type { ToolSpec } from "@/lib/providers/model/model";
import type { LiveRun } from "@/lib/runs/live-run";
import { ownConversation } from "@/lib/support/conversations/own-conversation";
import { type SeenRequest, startModelServer, type Turn } from "@/lib/testing/model-server";
import { addOrder } from "@/lib/testing/samples";
import { type Benchmark, newDesk, PRICED_AND_ROOMY, percentile, timeMs } from "./benchmark";

const CALLS = 4;
const WARM_UP_ROUNDS = 100;
const ROUNDS = 300;
const [BARE, OURS] = ["A bare loop over openai", "Refund Desk"];

type Loop = (orderId: string) => Promise<unknown>;
type PeerTool = ToolSpec["function"] & { run(input: unknown): Promise<string> };

function fourCallRefund({ messages }: SeenRequest): Turn {
  const order_id = /order-\w+/.exec(JSON.stringify(messages[1]))?.[0];
  const turns: Turn[] = [
    { calls: [["get_order", { order_id }]] },
    { calls: [["search_help", { query: "damaged" }]] },
    { calls: [["issue_refund", { order_id, reason: "damaged" }]] },
  ];
  return (
    turns[messages.filter(({ role }) => role === "tool").length] ?? {
      text: "Thank you. Our staff will look at it.",
    }
  );
}

/**
 * The desk's own tools, so that every loop does the same work in the same database, and only the
 * loops differ.
 */
function lentTools(desk: Desk, current: () => LiveRun): PeerTool[] {
  return toolSpecs(TOOLS, current().settings).map(({ function: spec }, index) => {
    const tool = TOOLS[index] as Tool;
    return {
      ...spec,
      async run(input) {
        const call = (tx: Tx): ReturnType<Tool["run"]> =>
          tool.run(tool.input.parse(input), { desk, tx, run: current(), words: "It broke." });
        return JSON.stringify(
          (await (tool.risk === "read" ? call(desk.db) : desk.db.$transaction(call))).result,
        );
      },
    };
  });
}

function bareLoop(baseURL: string, tools: PeerTool[]): Loop {
  const client = new OpenAI({ baseURL, apiKey: "none", maxRetries: 0 });
  const specs = tools.map(({ run: _run, ...spec }) => ({
    type: "function" as const,
    function: spec,
  }));
  return async (content) => {
    const messages: ChatCompletionMessageParam[] = [
      { role: "system", content: AGENT_PROMPT },
      { role: "user", content },
    ];
    for (;;) {
      const message = (
        await client.chat.completions.create({ model: "scripted", messages, tools: specs })
      ).choices[0]?.message;
      const call = message?.tool_calls?.[0];
      if (!message || call?.type !== "function") return;
      const result = await tools
        .find(({ name }) => name === call.function.name)
        ?.run(JSON.parse(call.function.arguments));
      messages.push(message, { role: "tool", tool_call_id: call.id, content: result ?? "" });
    }
  };
}

/**
 * A loop's time added is its median case, less the bare loop's, over four. Ours includes storing
 * the message and the reply.
 */
export const timeAddedToSteps: Benchmark = async (serverUrl) => {
  const model = await startModelServer(fourCallRefund);
  const { desk, env } = await newDesk(serverUrl, model.env);
  const settings = must(await updateSettings(desk, DESK, { ...PRICED_AND_ROOMY, mode: "agent" }));
  let run = { id: "lent", taskClass: "refund", settings } as LiveRun;
  const tools = lentTools(desk, () => run);
  const baseURL = model.env.OPENAI_BASE_URL;
  const { peerLoops } = await import(new URL("peers/loops.mjs", import.meta.url).href);
  const peers: { loops: Record<string, Loop>; close(): Promise<void> } = await peerLoops({
    baseURL,
    databaseUrl: env.DATABASE_URL,
    system: AGENT_PROMPT,
    tools,
  });
  const ours: Loop = async (text) => {
    const { conversationId, runId } = must(
      await acceptMessage(desk, run.customerId, { text, request_id: text }),
    );
    await workConversation(desk, conversationId, runId);
  };
  const loops = Object.entries({
    [BARE]: bareLoop(baseURL, tools),
    [OURS]: ours,
    ...peers.loops,
  }).map(([name, loop]) => ({
    name,
    loop,
    timesMs: [] as number[],
  }));

  // In turn, so that any drift in the machine falls on all alike.
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round += 1) {
    for (const [index, { name, loop, timesMs }] of loops.entries()) {
      const { id, customerId } = await addOrder(desk, {
        customer: { email: `${round}.${index}@example.com` },
      });
      const conversation = must(
        await ownConversation(
          desk.db,
          { customerId, conversationId: null, title: "Lent" },
          new Date(),
        ),
      );
      run = { ...run, customerId, conversationId: conversation.id };
      const tookMs = await timeMs(() => loop(id));
      if (round >= 0) timesMs.push(tookMs);
      if (
        model.requests.splice(0).length !== CALLS ||
        (await desk.db.refund.count({ where: { orderId: id } })) !== 1
      )
        throw new Error(`${name} did not do the job.`);
    }
  }
  await Promise.all([peers.close(), desk.close(), model.close()]);
  const medianMs = (wanted: string): number =>
    percentile(loops.find(({ name }) => name === wanted)?.timesMs ?? [], 50);
  const addedMs = (name: string): number => (medianMs(name) - medianMs(BARE)) / CALLS;
  const share = addedMs(OURS) / addedMs("LangGraph");
  return [
    ...loops.map(({ name }) => ({
      measure: name,
      value: `${medianMs(name).toFixed(1)} ms a case, ${addedMs(name).toFixed(2)} ms added to each step`,
    })),
    {
      measure: "Ours over LangGraph's",
      value: share.toFixed(2),
      target: { text: "at most 0.5", met: share <= 0.5 },
    },
  ];
};
