"use client";

import { Toast } from "radix-ui";
import { createContext, type ReactNode, useCallback, useContext, useState } from "react";
import { Button } from "./button";

export interface ToastMessage {
  text: string;
  action?: { label: string; run(): void };
  secondAction?: ToastMessage["action"];
  durationMs?: number;
}

/** A refusal has to be read, not only noticed. */
export const REFUSAL_MS = 10_000;

const ShowToast = createContext<(message: ToastMessage) => void>(() => {});

/** Shows a passing confirmation. A new one replaces the last. */
export function useToast(): (message: ToastMessage) => void {
  return useContext(ShowToast);
}

export function Toasts({ children }: { children: ReactNode }): ReactNode {
  const [shown, setShown] = useState<ToastMessage & { key: number }>();
  const show = useCallback(
    (message: ToastMessage) => setShown((last) => ({ ...message, key: (last?.key ?? 0) + 1 })),
    [],
  );
  return (
    <Toast.Provider>
      <ShowToast value={show}>{children}</ShowToast>
      {shown && (
        <Toast.Root key={shown.key} duration={shown.durationMs ?? 4000} asChild>
          <div className="flex items-center gap-3 rounded-lg border bg-surface px-3 py-2 shadow-lg">
            <Toast.Description className="wrap-anywhere min-w-0">{shown.text}</Toast.Description>
            {[shown.action, shown.secondAction].map(
              (action) =>
                action && (
                  <Toast.Action key={action.label} altText={action.label} asChild>
                    <Button size="small" onClick={action.run}>
                      {action.label}
                    </Button>
                  </Toast.Action>
                ),
            )}
          </div>
        </Toast.Root>
      )}
      <Toast.Viewport asChild>
        <div className="fixed bottom-3 left-3 z-50 max-w-[min(26rem,calc(100vw-1.5rem))]" />
      </Toast.Viewport>
    </Toast.Provider>
  );
}
