"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { removeResult, removeScenario } from "@/app/(staff)/evals/actions";
import { Button } from "@/components/ui/button";
import { ConfirmLoss } from "@/components/ui/confirm-loss";

const ACTIONS = { result: removeResult, scenario: removeScenario };

export function DeleteButton({
  kind,
  id,
  name,
}: {
  kind: keyof typeof ACTIONS;
  id: string;
  name: string;
}): ReactNode {
  const router = useRouter();
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button
        size="small"
        variant="quiet"
        aria-label={`Delete ${name}`}
        onClick={() => setAsking(true)}
      >
        Delete
      </Button>
      {asking && (
        <ConfirmLoss
          title={`Delete this ${kind}?`}
          description={`"${name}" will be removed from the desk.`}
          confirm={`Delete ${kind}`}
          action={() => ACTIONS[kind](id)}
          onDone={router.refresh}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
