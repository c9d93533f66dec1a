"use client";

import { clsx } from "clsx";
import type { ReactNode } from "react";

interface FormProps {
  /** `field` reads a named control as text. What was typed stays, whatever the answer. */
  onSubmit(field: (name: string) => string, form: HTMLFormElement): unknown;
  className?: string;
  children: ReactNode;
}

export function Form({ onSubmit, className, children }: FormProps): ReactNode {
  return (
    // POST, so that a form sent before the page's scripts have loaded puts nothing in the address.
    <form
      method="post"
      className={clsx(className ?? "flex flex-col gap-3")}
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        onSubmit((name) => String(data.get(name) ?? ""), event.currentTarget);
      }}
    >
      {children}
    </form>
  );
}
