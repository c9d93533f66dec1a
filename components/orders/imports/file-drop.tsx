"use client";

import { Upload } from "lucide-react";
import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { LIMITS_SENTENCE } from "@/lib/imports/limits";

/** The input covers the box, so the browser itself takes a dropped file. */
export function FileDrop({ onFile }: { onFile(file: File): void }): ReactNode {
  return (
    <div className="relative flex flex-col items-center gap-2 rounded-lg border border-dashed bg-surface px-4 py-10 text-center outline-accent hover:bg-sunken has-focus-visible:outline-2">
      <Upload size={20} aria-hidden className="text-muted" />
      <p className="font-medium text-base">Drop a file of orders here</p>
      <p className="max-w-lg text-muted">
        Shopify's export (Orders, then Export), Stripe's export of payments, an Excel workbook, any
        other CSV, JSON or JSON Lines. {LIMITS_SENTENCE} You see a preview before anything is
        stored.
      </p>
      <span aria-hidden className={buttonClass({ variant: "primary" })}>
        Choose a file
      </span>
      <input
        // A file chosen before the page's scripts had loaded raised no event.
        ref={(input) => void (input?.files?.[0] && onFile(input.files[0]))}
        type="file"
        aria-label="Choose a file"
        className="absolute inset-0 size-full cursor-pointer opacity-0"
        onChange={({ target }) => target.files?.[0] && onFile(target.files[0])}
      />
    </div>
  );
}
