import type { ReactNode } from "react";
import { Badge, ScriptedBadge, type Tone } from "@/components/ui/badge";
import type { Run, StopReason } from "@/lib/db/types";
import { STOP_NAMES } from "@/lib/domain/stop-reasons";
import { label } from "@/lib/domain/words";

const STOP_TONES: Partial<Record<StopReason, Tone>> = {
  completed: "good",
  handed_off: "neutral",
  stopped: "neutral",
  circuit_open: "bad",
  model_error: "bad",
  interrupted: "bad",
};

export function RunMarks({
  run,
}: {
  run: Pick<Run, "state" | "stopReason" | "partial" | "scripted">;
}): ReactNode {
  const { state, stopReason } = run;
  return (
    <>
      {stopReason ? (
        <Badge tone={STOP_TONES[stopReason] ?? "warn"}>{STOP_NAMES[stopReason]}</Badge>
      ) : (
        <Badge tone="accent">{label(state)}</Badge>
      )}
      {run.partial && <Badge tone="warn">Partial</Badge>}
      {run.scripted && <ScriptedBadge />}
    </>
  );
}
