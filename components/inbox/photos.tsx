import type { ReactNode } from "react";

export function Photos({ ids }: { ids: string[] }): ReactNode {
  if (ids.length === 0) return null;
  return (
    <div className="flex shrink-0 gap-2 overflow-x-auto p-0.5">
      {ids.map((id, index) => (
        <a
          key={id}
          href={`/api/console/attachments/${id}`}
          target="_blank"
          rel="noreferrer"
          className="shrink-0"
        >
          {/* biome-ignore lint/performance/noImgElement: Next's optimiser has no session, and must not cache a private photo */}
          <img
            src={`/api/console/attachments/${id}`}
            alt={`Sent by the customer, ${index + 1} of ${ids.length}`}
            className="size-16 rounded border object-cover"
          />
        </a>
      ))}
    </div>
  );
}
