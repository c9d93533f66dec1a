import { onTestFinished } from "vitest";
import type { ScenarioJson } from "@/lib/evals/scenario";
import { connectModel } from "@/lib/providers/model/connect-model";
import type { Model } from "@/lib/providers/model/model";
import { type Script, startModelServer } from "./model-server";

export const KETTLE_ORDER = {
  id: "1001",
  currency: "GBP",
  status: "delivered",
  delivered_at: "-2d",
  lines: [{ id: "1", name: "Kettle", quantity: 1, unit_price: "50.00" }],
  paid: "50.00",
};

export const FREE_MODEL = { model: { input_per_million: "0", output_per_million: "0" } };

/** A damaged £50.00 kettle, which is due in full. */
export function sampleScenario(changes: object = {}): ScenarioJson {
  return {
    name: "A damaged kettle",
    orders: [KETTLE_ORDER],
    messages: ["The kettle in order 1001 is broken."],
    expect: { refunds: [{ order_id: "1001", amount: "50.00", reason: "damaged" }] },
    ...changes,
  };
}

export async function modelPlaying(script: Script): Promise<Model> {
  const server = await startModelServer(script);
  onTestFinished(server.close);
  return connectModel(server.env);
}
