import { clsx } from "clsx";
import { type ComponentProps, type ReactNode, useId } from "react";

// 16px on a phone, or Safari zooms in.
const controlClass =
  "w-full min-w-0 rounded-md border bg-surface px-2.5 text-base placeholder:text-muted disabled:opacity-60 aria-invalid:border-bad md:text-sm";

interface Labelled {
  label: string;
  hint?: ReactNode;
  /** What is wrong with the value, shown under it. */
  error?: string;
  hideLabel?: boolean;
  className?: string;
}

function Field({
  label,
  hint,
  error,
  hideLabel,
  className,
  children,
}: Labelled & {
  children(control: { id: string; "aria-describedby"?: string; "aria-invalid"?: true }): ReactNode;
}): ReactNode {
  const id = useId();
  const describedBy = clsx(error && `${id}-error`, hint && `${id}-hint`);
  return (
    <div className={clsx("relative flex min-w-0 flex-col gap-1", className)}>
      <label htmlFor={id} className={hideLabel ? "sr-only" : "font-medium"}>
        {label}
      </label>
      {children({
        id,
        "aria-describedby": describedBy || undefined,
        "aria-invalid": error ? true : undefined,
      })}
      {error && (
        <p id={`${id}-error`} className="font-medium text-bad text-xs">
          {error}
        </p>
      )}
      {hint && (
        <p id={`${id}-hint`} className="text-muted text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}

export function Input({
  label,
  hint,
  error,
  hideLabel,
  className,
  ...props
}: Labelled & ComponentProps<"input">): ReactNode {
  return (
    <Field {...{ label, hint, error, hideLabel, className }}>
      {(control) => <input {...control} className={clsx(controlClass, "h-9")} {...props} />}
    </Field>
  );
}

export function Textarea({
  label,
  hint,
  error,
  hideLabel,
  className,
  ...props
}: Labelled & ComponentProps<"textarea">): ReactNode {
  return (
    <Field {...{ label, hint, error, hideLabel, className }}>
      {(control) => (
        <textarea {...control} rows={3} className={clsx(controlClass, "py-2")} {...props} />
      )}
    </Field>
  );
}

export function Select({
  label,
  hint,
  error,
  hideLabel,
  className,
  ...props
}: Labelled & ComponentProps<"select">): ReactNode {
  return (
    <Field {...{ label, hint, error, hideLabel, className }}>
      {(control) => <select {...control} className={clsx(controlClass, "h-9")} {...props} />}
    </Field>
  );
}

export function Checkbox({
  label,
  hint,
  className,
  ...props
}: Omit<Labelled, "hideLabel" | "error"> & ComponentProps<"input">): ReactNode {
  return (
    <label className={clsx("flex items-start gap-2", className)}>
      <input type="checkbox" className="mt-0.5 size-4 shrink-0 accent-accent" {...props} />
      <span className="min-w-0">
        {label}
        {hint && <span className="block text-muted text-xs">{hint}</span>}
      </span>
    </label>
  );
}
