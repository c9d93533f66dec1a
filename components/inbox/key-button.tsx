import type { ComponentProps, ReactNode } from "react";
import { Button, Kbd } from "@/components/ui/button";

/** A button that shows its key, so that the keys are learnt by using the mouse. */
export function KeyButton({
  shortcut,
  children,
  ...props
}: { shortcut: string } & ComponentProps<typeof Button>): ReactNode {
  return (
    <Button aria-keyshortcuts={shortcut} {...props}>
      {children}
      <span aria-hidden className="hidden md:inline">
        <Kbd>{shortcut}</Kbd>
      </span>
    </Button>
  );
}
