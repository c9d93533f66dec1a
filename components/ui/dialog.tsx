"use client";

import { clsx } from "clsx";
import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type ReactNode, useState } from "react";
import { Button } from "./button";
import { useSay } from "./language";

interface DialogProps {
  title: string;
  description?: ReactNode;
  wide?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is drawn. Focus starts on its first control. */
export function Dialog({ title, description, wide, onClose, children }: DialogProps): ReactNode {
  const say = useSay();
  // Radix gives focus back only to a trigger of its own, and these dialogs have none.
  const [opener] = useState(() => globalThis.document?.activeElement as HTMLElement | null);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 grid items-start justify-items-center overflow-y-auto bg-black/50 p-3 md:p-16">
          <Radix.Content
            {...(!description && { "aria-describedby": undefined })}
            // A stray click must not throw away what was typed.
            onPointerDownOutside={(event) => event.preventDefault()}
            onCloseAutoFocus={() => document.activeElement === document.body && opener?.focus()}
            className={clsx(
              "relative flex w-full min-w-0 flex-col gap-3 rounded-lg border bg-surface p-4 shadow-xl",
              wide ? "max-w-3xl" : "max-w-md",
            )}
          >
            <Radix.Title className="pr-8 font-semibold text-base">{title}</Radix.Title>
            {description && (
              <Radix.Description className="text-muted">{description}</Radix.Description>
            )}
            {children}
            <Radix.Close asChild>
              <Button
                variant="quiet"
                size="small"
                aria-label={say("ui.close")}
                className="absolute top-3 right-3"
              >
                <X size={16} aria-hidden />
              </Button>
            </Radix.Close>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
