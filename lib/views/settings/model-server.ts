import type { Desk } from "@/lib/desk/desk";
import { API_NAMES } from "@/lib/providers/model/model";

export interface ModelServerView {
  model: string;
  scripted: boolean;
  address: string;
  api: string;
  hasKey: boolean;
}

/** The address is cut to its origin, as a key can stand in any other part of it. */
export function modelServer({
  model,
  config,
}: Pick<Desk, "model" | "config">): ModelServerView | null {
  if (!model) return null;
  const address = new URL(config.OPENAI_BASE_URL ?? "https://api.openai.com").origin;
  return {
    model: model.name,
    scripted: model.scripted,
    address,
    api: API_NAMES[config.OPENAI_API],
    hasKey: config.OPENAI_API_KEY !== undefined,
  };
}
