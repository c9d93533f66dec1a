"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";

export function PrintButton({ children }: { children: ReactNode }): ReactNode {
  return (
    <Button variant="primary" className="self-start print:hidden" onClick={() => window.print()}>
      {children}
    </Button>
  );
}
