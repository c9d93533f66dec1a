import { Minus, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/fields";
import type { DeskForm } from "@/components/ui/forms/use-desk-form";

/** NaN for anything but a plain number. An empty box is none. */
export function readCount(typed = ""): number {
  return /^\d*([.,]\d+)?$/.test(typed.trim()) ? Number(typed.replace(",", ".")) : Number.NaN;
}

interface CountFieldProps {
  form: DeskForm<Record<string, string>>;
  name: string;
  label: string;
  most: number;
}

/** A number that a thumb can set. */
export function CountField({ form, name, label, most }: CountFieldProps): ReactNode {
  const count = readCount(form.watch(name)) || 0;
  const step = (by: number, word: string, icon: ReactNode): ReactNode => {
    const next = String(Math.max(0, Math.min(most, count + by)));
    return (
      <Button
        aria-label={`${word}: ${label}`}
        tabIndex={-1}
        disabled={by > 0 ? count >= most : count <= 0}
        onClick={() => form.setValue(name, next, { shouldDirty: true })}
      >
        {icon}
      </Button>
    );
  };
  return (
    <div className="flex shrink-0 items-start gap-1">
      {step(-1, "Fewer", <Minus size={14} aria-hidden />)}
      <Input
        label={label}
        hideLabel
        inputMode="decimal"
        autoComplete="off"
        className="w-12 [&_input]:px-1 [&_input]:text-center"
        {...form.field(name)}
      />
      {step(1, "More", <Plus size={14} aria-hidden />)}
    </div>
  );
}
