import type { Model, ModelReply } from "@/lib/providers/model/model";

/** One answer: a tool call, or text. */
export type Line = [tool: string, args: object] | string;

const BYTES_PER_TOKEN = 4;

const tokensIn = (value: unknown): number =>
  Math.ceil(JSON.stringify(value).length / BYTES_PER_TOKEN);

/**
 * Says its lines in order, and repeats the last. Its token counts are made up from the length of
 * what it reads and writes.
 */
export function scriptedModel(lines: Line[], onCall: () => void = () => {}): Model {
  let calls = 0;
  return {
    name: "scripted-demo",
    scripted: true,
    async complete({ messages, tools }): Promise<ModelReply> {
      onCall();
      const line = lines[calls] ?? lines.at(-1) ?? "";
      calls += 1;
      const message: ModelReply["message"] =
        typeof line === "string"
          ? { role: "assistant", content: line }
          : {
              role: "assistant",
              content: null,
              tool_calls: [
                {
                  id: `call_${calls}`,
                  type: "function",
                  function: { name: line[0], arguments: JSON.stringify(line[1]) },
                },
              ],
            };
      const usage = {
        inputTokens: tokensIn([messages, tools]),
        cachedTokens: 0,
        outputTokens: tokensIn(message),
      };
      return { kind: "reply", message, ending: "finished", usage, requestId: `scripted_${calls}` };
    },
  };
}
