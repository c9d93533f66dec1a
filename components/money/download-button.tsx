"use client";

import { type MouseEvent, type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { saveFile } from "@/components/ui/save-file";
import { REFUSAL_MS, useToast } from "@/components/ui/toast";

/** Downloads for what its form's fields say now, whether or not they have been applied. */
export function DownloadButton({
  path,
  children,
}: {
  path: string;
  children: ReactNode;
}): ReactNode {
  const toast = useToast();
  const [busy, setBusy] = useState(false);
  const download = async ({ currentTarget }: MouseEvent<HTMLButtonElement>): Promise<void> => {
    const fields = [...new FormData(currentTarget.form ?? undefined)];
    const query = new URLSearchParams(fields.map(([name, value]) => [name, String(value)]));
    setBusy(true);
    const saved = await saveFile(`${path}?${query}`);
    setBusy(false);
    if (!saved.ok) toast({ text: saved.message, durationMs: REFUSAL_MS });
  };
  return (
    <Button disabled={busy} onClick={download}>
      {children}
    </Button>
  );
}
