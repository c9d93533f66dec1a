"use client";

import { clsx } from "clsx";
import type { ComponentProps, FormEvent, ReactNode } from "react";
import type { FieldValues } from "react-hook-form";
import { Button } from "../button";
import { Notice } from "../states";
import type { DeskForm } from "./use-desk-form";

interface FormProps {
  form: Pick<DeskForm<FieldValues>, "submit" | "pending" | "problem">;
  className?: string;
  children: ReactNode;
}

export function Form({ form, className, children }: FormProps): ReactNode {
  const submit = async (event: FormEvent<HTMLFormElement>): Promise<void> => {
    const element = event.currentTarget;
    // A dialog's form can stand inside another in React's tree.
    event.stopPropagation();
    await form.submit(event);
    requestAnimationFrame(() => element.querySelector<HTMLElement>("[aria-invalid=true]")?.focus());
  };
  return (
    // POST, so that a form sent before the page's scripts have loaded puts nothing in the address.
    <form method="post" noValidate className={className ?? "flex flex-col gap-3"} onSubmit={submit}>
      {children}
    </form>
  );
}

/** The form's refusal, if it has one, and its button. `others` stand before the button. */
export function Submit({
  form,
  others,
  className,
  ...button
}: Pick<FormProps, "form"> &
  Omit<ComponentProps<typeof Button>, "form"> & { others?: ReactNode }): ReactNode {
  return (
    <>
      <Notice tone="bad">{form.problem}</Notice>
      <div className={clsx("flex flex-wrap items-center gap-2", className)}>
        {others}
        <Button
          variant="primary"
          {...button}
          type="submit"
          disabled={form.pending || button.disabled}
        />
      </div>
    </>
  );
}
