import type { ReactNode } from "react";
import { Notice } from "@/components/ui/states";

export function TestMode({ labels }: { labels: string[] }): ReactNode {
  return labels.map((label) => (
    <Notice key={label} tone="warn">
      {label} is in test mode: no real money moves through it.
    </Notice>
  ));
}
