import { Fragment, type ReactNode } from "react";
import { Dialog } from "@/components/ui/dialog";

const KEYS: Record<string, [keys: string, does: string][]> = {
  Decide: [
    ["a", "Approve, or the case's first button"],
    ["l", "Lower the amount"],
    ["f", "Approve some items, or with deductions"],
    ["y", "Settle as a replacement, an exchange or credit"],
    ["r", "Reject"],
    ["c", "Write to the customer, and wait"],
    ["s", "Decide, with a message"],
    ["b i", "Write to the customer; add a private note"],
    ["x", "Withdraw a refund that staff started"],
    ["p", "Mark paid"],
    ["z", "Undo an approval"],
    ["n", "Start a new refund"],
    ["h d", "Take over a conversation; close it"],
  ],
  "Move and sort": [
    ["j k", "Next case; previous case"],
    ["1–4", "Views"],
    ["/", "Search"],
    ["t o v", "Open the trace; order; conversation"],
    ["m", "Assign to me"],
    ["e", "Put on hold for a manager, or lift that"],
    ["w", "Put aside, or bring back"],
    ["g u", "Receive goods; undo the last receipt"],
  ],
};

export function KeyHelp({ onClose }: { onClose(): void }): ReactNode {
  return (
    <Dialog
      title="Keys"
      description="“Eligible” means that nothing in our records speaks against the refund. “Check” means that they are silent, or contradict it. After a decision the next case that you can decide opens."
      wide
      onClose={onClose}
    >
      <div className="grid gap-4 md:grid-cols-2">
        {Object.entries(KEYS).map(([group, keys]) => (
          <section key={group}>
            <h3 className="mb-1 font-medium">{group}</h3>
            <dl className="grid grid-cols-[3.5rem_1fr] gap-y-1">
              {keys.map(([key, does]) => (
                <Fragment key={key}>
                  <dt className="font-medium">{key}</dt>
                  <dd className="text-muted">{does}</dd>
                </Fragment>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
