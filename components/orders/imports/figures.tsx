import type { ReactNode } from "react";

export function Figures({ figures }: { figures: Record<string, number> }): ReactNode {
  return (
    <dl className="grid grid-cols-2 gap-3 md:grid-cols-5">
      {Object.entries(figures).map(([name, figure]) => (
        <div key={name}>
          <dt className="text-muted text-xs">{name}</dt>
          <dd className="font-semibold text-lg">{figure.toLocaleString("en")}</dd>
        </div>
      ))}
    </dl>
  );
}
