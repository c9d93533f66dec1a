import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { label } from "@/lib/domain/words";
import type { ImportView } from "@/lib/views/orders/imports";

const TONES = { running: "accent", finished: "good", interrupted: "warn" } as const;

export function ImportBadge({ state }: Pick<ImportView, "state">): ReactNode {
  return <Badge tone={TONES[state]}>{label(state)}</Badge>;
}
