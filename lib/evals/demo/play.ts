import { acceptMessage } from "@/lib/agent/accept-message";
import { workConversation } from "@/lib/agent/work-conversation";
import { newId } from "@/lib/db/ids";
import type { Desk } from "@/lib/desk/desk";
import { resolveSettings } from "@/lib/desk/settings/read";
import { updateSettings } from "@/lib/desk/settings/update";
import type { Actor } from "@/lib/domain/actor";
import { must } from "@/lib/domain/result";
import { addDemoOrders, type OrderBody } from "./sample-orders";
import { type Line, scriptedModel } from "./scripted-model";

/** A customer's message about one order, and what the scripted model does with it. */
export interface Scene {
  order: OrderBody;
  message: string;
  lines: Line[];
  mode: "auto" | "agent";
}

const author = (mode: Scene["mode"]): Actor => ({
  kind: "desk",
  id: null,
  name: `The demo (scripted runs, ${mode} mode)`,
});

const SAMPLE_PRICES = {
  input_per_million: "0.40",
  output_per_million: "1.60",
  max_output_tokens: 200,
};
const SAMPLE_LIMITS = { cost: "0.005", steps: 12, calls_per_tool: { default: 12 } };

/**
 * Scripted runs keep to versions of their own, so a real model that is connected later is never
 * given made-up prices.
 */
export async function saveScriptedSettings(desk: Desk): Promise<void> {
  for (const mode of ["auto", "agent"] as const)
    must(
      await updateSettings(desk, author(mode), {
        mode,
        model: SAMPLE_PRICES,
        limits: SAMPLE_LIMITS,
      }),
    );
  must(
    await updateSettings(
      desk,
      { kind: "desk", id: null, name: "Defaults" },
      { mode: null, model: null, limits: null },
    ),
  );
}

/** Plays a scene through the real loop, tools and limits, and returns its run's id. */
export async function play(
  desk: Desk,
  { order, message, lines, mode }: Scene,
  onCall?: () => void,
): Promise<string> {
  await addDemoOrders(desk, [order]);
  const { customerId } = await desk.db.order.findUniqueOrThrow({ where: { id: order.id } });
  const settings = resolveSettings(
    await desk.db.settingsVersion.findFirstOrThrow({ where: { author: author(mode).name } }),
  );
  const stage = { ...desk, model: scriptedModel(lines, onCall) };
  const { conversationId, runId } = must(
    await acceptMessage(
      stage,
      customerId,
      { text: message, request_id: newId("req") },
      { settings },
    ),
  );
  await workConversation(stage, conversationId, runId);
  return runId;
}
