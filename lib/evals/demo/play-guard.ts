import { randomInt } from "node:crypto";
import type { Desk } from "@/lib/desk/desk";
import { HOUR_MS, later } from "@/lib/domain/clock";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { GUARD_SCENES, type GuardName } from "./guard-scenes";
import { sampleCustomer } from "./people";
import { play } from "./play";

/** Each play has a new customer and a new order, so it goes the same way every time. */
export async function playGuard(desk: Desk, name: GuardName): Promise<Result<{ runId: string }>> {
  if (!desk.demo) return refuse("not_found", "demo_only", "Only the demo plays scripted runs.");
  const number = randomInt(100_000, 1_000_000);
  const scene = GUARD_SCENES[name].scene({
    id: `G-${number}`,
    customer: sampleCustomer(number),
    at: later(desk.clock.now(), -HOUR_MS),
  });
  return ok({ runId: await play(desk, scene) });
}
