import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { StepState } from "@/lib/views/settings/setup-steps";

const BADGES = {
  done: <Badge tone="good">Done</Badge>,
  to_do: <Badge>To do</Badge>,
  attention: <Badge tone="warn">Needs attention</Badge>,
};

interface SetupStepProps {
  title: string;
  state: StepState;
  actions?: ReactNode;
  /** What to do. Folded away once it is done. */
  children: ReactNode;
}

export function SetupStep({ title, state, actions, children }: SetupStepProps): ReactNode {
  return (
    <li>
      <details open={state.status !== "done"} className="group">
        <summary className="flex items-start gap-2 px-4 py-3 -outline-offset-2">
          <ChevronRight
            size={16}
            aria-hidden
            className="mt-0.5 shrink-0 text-muted group-open:rotate-90"
          />
          <span className="min-w-0 flex-1">
            <span className="block font-medium">{title}</span>
            <span className="text-muted">{state.summary}</span>
          </span>
          {BADGES[state.status]}
        </summary>
        <div className="flex max-w-3xl flex-col gap-2 pr-4 pb-4 pl-10">
          {children}
          {actions && <div className="flex flex-wrap gap-2">{actions}</div>}
        </div>
      </details>
    </li>
  );
}
