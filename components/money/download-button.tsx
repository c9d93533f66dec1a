"use client";

import { type MouseEvent, type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { REFUSAL_MS, useToast } from "@/components/ui/toast";

const NO_ANSWER = "The desk is not answering. Check your connection.";

/** Saves the file, or answers why there is none. */
async function save(url: string): Promise<string | null> {
  const response = await fetch(url);
  if (!response.ok) return (await response.json()).error.message;
  const link = document.createElement("a");
  link.download = response.headers.get("content-disposition")?.match(/"(.+)"/)?.[1] ?? "";
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  URL.revokeObjectURL(link.href);
  return null;
}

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
    const why = await save(`${path}?${query}`).catch(() => NO_ANSWER);
    setBusy(false);
    if (why) toast({ text: why, durationMs: REFUSAL_MS });
  };
  return (
    <Button disabled={busy} onClick={download}>
      {children}
    </Button>
  );
}
