"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { choose, testMail } from "@/app/(staff)/setup/actions";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/states";
import { useToast } from "@/components/ui/toast";
import { useAction } from "@/components/ui/use-action";
import type { Choice } from "@/lib/operations/setup/choices";

export function Choose({ choice, children }: { choice: Choice; children: string }): ReactNode {
  const { run, pending, error } = useAction(choose);
  const router = useRouter();
  return (
    <>
      <Button disabled={pending} onClick={async () => (await run(choice)).ok && router.refresh()}>
        {children}
      </Button>
      <Notice tone="bad" className="w-full">
        {error}
      </Notice>
    </>
  );
}

export function TestMail(): ReactNode {
  const { run, pending, error } = useAction(testMail);
  const [router, toast] = [useRouter(), useToast()];
  const test = async (): Promise<void> => {
    const result = await run({});
    // A toast, as the step folds away once it is done.
    if (result.ok) toast({ text: result.value.summary });
    router.refresh();
  };
  return (
    <>
      <Button disabled={pending} onClick={test}>
        {pending ? "Sending…" : "Send me a test mail"}
      </Button>
      <Notice tone="bad" className="w-full">
        {error}
      </Notice>
    </>
  );
}
