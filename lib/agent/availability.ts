import type { Desk } from "@/lib/desk/desk";
import { pricesOf } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";

/** Null when a model may be called. */
export function whyNoModel(desk: Desk, settings: Settings): string | null {
  if (!desk.model) return "no model is connected";
  if (settings.mode === "guided") return "the desk is in guided mode";
  if (settings.model.paused) return "the model is paused";
  return pricesOf(settings) ? null : "the model has no price";
}
