"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { moveMail } from "@/app/(staff)/mail/actions";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/states";
import { useAction } from "@/components/ui/use-action";

export function MoveToInbox({ id }: { id: string }): ReactNode {
  const { run, pending, error } = useAction(moveMail);
  const router = useRouter();
  const move = async (): Promise<void> => {
    const moved = await run(id);
    if (moved.ok) router.push(`/conversations/${moved.value.conversationId}`);
  };
  return (
    <>
      <Button disabled={pending} onClick={move}>
        Move to the inbox
      </Button>
      <Notice tone="bad">{error}</Notice>
    </>
  );
}
