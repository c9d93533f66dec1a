"use client";

import type { ReactNode } from "react";
import type { Result } from "@/lib/domain/result";
import { Button } from "./button";
import { Dialog } from "./dialog";
import { Notice } from "./states";
import { useAction } from "./use-action";

interface ConfirmLossProps {
  title: string;
  /** What will be lost. */
  description: string;
  confirm: string;
  action(): Promise<Result<unknown>>;
  onDone?(): void;
  onClose(): void;
}

/** Asks before something that cannot be undone. Focus starts on Cancel. */
export function ConfirmLoss({
  title,
  description,
  confirm,
  action,
  onDone,
  onClose,
}: ConfirmLossProps): ReactNode {
  const act = useAction(action);
  const go = async (): Promise<void> => {
    if (!(await act.run(undefined)).ok) return;
    onClose();
    onDone?.();
  };
  return (
    <Dialog title={title} description={`${description} This cannot be undone.`} onClose={onClose}>
      <Notice tone="bad">{act.error}</Notice>
      <div className="flex flex-wrap justify-end gap-2">
        <Button onClick={onClose}>Cancel</Button>
        <Button variant="danger" disabled={act.pending} onClick={go}>
          {confirm}
        </Button>
      </div>
    </Dialog>
  );
}
