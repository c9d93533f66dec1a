"use client";

import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/page";
import { Empty } from "@/components/ui/states";
import type { Rule } from "@/lib/domain/policy";
import { reasonName } from "@/lib/domain/policy";
import { type Policy, RuleDialog } from "./rule-dialog";
import { RuleTerms } from "./rule-terms";

export function RuleList({ policy }: { policy: Policy }): ReactNode {
  const [editing, setEditing] = useState<{ original?: Rule } | null>(null);
  return (
    <Card
      flush
      title="Rules"
      description="One for each reason that a customer can give."
      actions={
        <Button variant="primary" size="small" onClick={() => setEditing({})}>
          Add a rule
        </Button>
      }
    >
      {policy.rules.length === 0 && (
        <Empty title="No rules">Every refund request is turned down until you add one.</Empty>
      )}
      <ul className="divide-y">
        {policy.rules.map((rule) => (
          <li key={rule.reason} className="flex items-start gap-3 px-4 py-3">
            <div className="grid min-w-0 flex-1 gap-x-4 gap-y-0.5 md:grid-cols-[11rem_1fr]">
              <div className="min-w-0">
                <h3 className="font-medium">{reasonName(rule)}</h3>
                {policy.standing.includes(rule.reason) && (
                  <Badge tone="accent">Standing approval</Badge>
                )}
              </div>
              <div className="min-w-0">
                <p>{rule.text}</p>
                <p className="text-muted text-xs">
                  <RuleTerms rule={rule} />
                </p>
              </div>
            </div>
            <Button
              size="small"
              aria-label={`Edit ${reasonName(rule)}`}
              onClick={() => setEditing({ original: rule })}
            >
              Edit
            </Button>
          </li>
        ))}
      </ul>
      {editing && (
        <RuleDialog policy={policy} original={editing.original} onClose={() => setEditing(null)} />
      )}
    </Card>
  );
}
