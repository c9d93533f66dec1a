import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { describeUnits } from "@/lib/domain/order";
import { displayPeriod } from "@/lib/domain/period";
import type { CaseDetail } from "@/lib/views/inbox/case-detail";
import type { CaseReturn } from "@/lib/views/inbox/case-return";
import { Box } from "./box";
import { Photos } from "./photos";

const LOOKS: Record<CaseReturn["status"], { word: string; tone: Tone }> = {
  awaiting: { word: "Awaited", tone: "warn" },
  partly_received: { word: "Partly back", tone: "warn" },
  received: { word: "All back", tone: "good" },
  lapsed: { word: "Lapsed", tone: "neutral" },
  closed: { word: "Closed", tone: "neutral" },
};

function state({ quantity, received, damaged }: CaseReturn["items"][number]): string {
  if (received === 0) return "Not back";
  if (quantity === 1) return damaged > 0 ? "Back damaged" : "Back";
  return `${received} back${damaged > 0 ? `, ${damaged} damaged` : ""}`;
}

export function ReturnBox({ detail: { parcel } }: { detail: CaseDetail }): ReactNode {
  if (!parcel) return null;
  const { number, items, due_on: day, tracking, proofId, awaited } = parcel;
  const { word, tone } = LOOKS[parcel.status];
  return (
    <Box title={`Return ${number}`} aside={<Badge tone={tone}>{word}</Badge>}>
      <ul className="text-[13px]">
        {items.map((item) => (
          <li key={item.line_id} className="flex justify-between gap-3">
            <span className="min-w-0">{describeUnits(item, item.quantity)}</span>
            <span className="shrink-0 text-muted">{state(item)}</span>
          </li>
        ))}
      </ul>
      {awaited.length > 0 && (
        <p className="text-[13px] text-muted">
          {parcel.needsAddress &&
            "The desk has no return address to give. A manager can add one under Settings, Policy, Returns. "}
          {day && `To be posted by ${displayPeriod({ from: day, to: day })}. `}
          <a href={`/slip/${parcel.slipKey}`} target="_blank" rel="noreferrer" className="link">
            Slip
          </a>
        </p>
      )}
      {(tracking || proofId) && (
        <p className="text-[13px]">
          The customer says that it is posted{tracking && `, as ${tracking}`}.
        </p>
      )}
      <Photos ids={proofId ? [proofId] : []} />
    </Box>
  );
}
