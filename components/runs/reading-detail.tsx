import type { ReactNode } from "react";
import type { ReadingView } from "@/lib/views/runs/reading";

function List({ name, entries }: { name: string; entries: string[] }): ReactNode {
  return (
    <div>
      <h4 className="mb-1 text-muted text-xs">{name}</h4>
      <ul className="wrap-anywhere list-disc pl-5">
        {[...new Set(entries)].map((entry) => (
          <li key={entry} className="whitespace-pre-line">
            {entry}
          </li>
        ))}
      </ul>
    </div>
  );
}

export function ReadingDetail({ reading }: { reading: ReadingView }): ReactNode {
  return (
    <>
      <List name="What the model read in the message (unverified)" entries={reading.understood} />
      <List name="What code planned" entries={reading.planned} />
    </>
  );
}
