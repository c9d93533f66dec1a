import { randomUUID } from "node:crypto";
import { onTestFinished } from "vitest";
import { answerMessage, type MessageAnswer } from "@/lib/agent/answer-message";
import { mergePatch } from "@/lib/desk/settings/merge-patch";
import { must } from "@/lib/domain/result";
import { getRun, type RunJson } from "@/lib/views/runs/run-json";
import { type ModelServer, type Script, startModelServer, type Turn } from "./model-server";
import { CUSTOMER_EMAIL } from "./samples";
import { type TestDesk, type TestDeskOptions, testDesk } from "./test-desk";

export interface AgentDesk {
  desk: TestDesk;
  model: ModelServer;
  /** Sends a message as the sample customer, and waits for its run. */
  say(
    text: string,
    changes?: { customer_email?: string; conversation_id?: string; request_id?: string },
  ): Promise<MessageAnswer & { run: RunJson }>;
}

const PRICED = { mode: "agent", model: { input_per_million: "1", output_per_million: "4" } };

/** A test desk in `agent` mode, with prices, in front of a scripted server. */
export async function agentDesk(
  script: Script,
  { settings = {}, env, database }: TestDeskOptions = {},
): Promise<AgentDesk> {
  const model = await startModelServer(script);
  onTestFinished(model.close);
  const desk = await testDesk({
    database,
    env: { ...model.env, ...env },
    settings: mergePatch(PRICED, settings) as object,
  });
  return {
    desk,
    model,
    async say(text, changes) {
      const answer = must(
        await answerMessage(desk, {
          customer_email: CUSTOMER_EMAIL,
          text,
          request_id: randomUUID(),
          ...changes,
        }),
      );
      return { ...answer, run: must(await getRun(desk.db, answer.run_id)) };
    },
  };
}

export function call(name: string, args: object | string = {}): Turn {
  return { calls: [[name, args]] };
}

export function refundCall(order_id: string, changes: object = {}): Turn {
  return call("issue_refund", { order_id, reason: "damaged", ...changes });
}

/** An answer in the reading's schema. */
export function reads(wishes: object | object[], language = "en"): Turn {
  return { text: JSON.stringify({ language, wishes: [wishes].flat() }) };
}

export const ANSWER: Turn = { text: "Thank you for telling us." };

/** Makes `turn`'s calls for each new message, and then answers. */
export function thenAnswers(turn: Turn | (() => Turn)): Script {
  return ({ messages }) =>
    messages.at(-1)?.role === "tool" ? ANSWER : typeof turn === "function" ? turn() : turn;
}

export function toolSteps({
  steps,
}: RunJson): Extract<RunJson["steps"][number], { kind: "tool" }>[] {
  return steps.filter((step) => step.kind === "tool");
}
