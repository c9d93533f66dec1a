"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { playScene } from "@/app/(staff)/guards/actions";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/states";
import { useAction } from "@/components/ui/use-action";
import type { GuardName } from "@/lib/evals/demo/guard-scenes";

export function PlayButton({ name, title }: { name: GuardName; title: string }): ReactNode {
  const router = useRouter();
  const playing = useAction(playScene);
  const play = async (): Promise<void> => {
    const played = await playing.run(name);
    if (played.ok) router.push(`/runs/${played.value.runId}`);
  };
  return (
    <>
      <Button variant="primary" className="self-start" disabled={playing.pending} onClick={play}>
        {playing.pending ? "Playing…" : `Play ${title.replace("A ", "a ")}`}
      </Button>
      <Notice tone="bad">{playing.error}</Notice>
    </>
  );
}
