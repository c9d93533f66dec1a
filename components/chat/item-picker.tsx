"use client";

import type { ReactNode } from "react";
import { Checkbox, Input } from "@/components/ui/fields";
import { useSay } from "@/components/ui/language";
import type { Say } from "@/lib/domain/saying";
import type { ChatOrder } from "@/lib/views/chat/orders";

/** The whole order, or the quantity as typed for each chosen line. */
export type Choice = "all" | Map<string, string>;

type Line = ChatOrder["lines"][number];

function bought({ quantity, hourly, paid, description }: Line, say: Say): string {
  const price = say(hourly ? "form.bought_hours" : "form.bought", { quantity, paid });
  return description ? `${description} · ${price}` : price;
}

export function ItemPicker({
  order,
  choice,
  onChange,
}: {
  order: ChatOrder;
  choice: Choice;
  onChange(choice: Choice): void;
}): ReactNode {
  const say = useSay();
  const chosen =
    choice === "all"
      ? new Map(order.lines.map(({ id, quantity }) => [id, String(quantity)]))
      : choice;
  const set = (line: Line, quantity: string | null): void => {
    const next = new Map(chosen);
    if (quantity === null) next.delete(line.id);
    else next.set(line.id, quantity);
    onChange(next);
  };
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium">{say("form.items")}</legend>
      <div className="divide-y rounded-xl border">
        {order.lines.length > 1 && (
          <Checkbox
            label={say("form.whole")}
            className="p-3"
            checked={choice === "all"}
            onChange={({ target }) => onChange(target.checked ? "all" : new Map())}
          />
        )}
        {order.lines.map((line) => (
          <div key={line.id} className="flex items-center">
            <Checkbox
              label={line.name}
              hint={bought(line, say)}
              className="min-w-0 flex-1 p-3"
              checked={chosen.has(line.id)}
              onChange={({ target }) =>
                set(line, target.checked ? String(Math.min(1, line.quantity)) : null)
              }
            />
            {chosen.has(line.id) && (line.hourly || line.quantity > 1) && (
              <Input
                label={say(line.hourly ? "form.hours" : "form.quantity")}
                aria-label={say(line.hourly ? "form.hours_of" : "form.quantity_of", {
                  name: line.name,
                })}
                type="number"
                inputMode={line.hourly ? "decimal" : "numeric"}
                required
                min={line.hourly ? 0.001 : 1}
                max={line.quantity}
                step={line.hourly ? "any" : 1}
                value={chosen.get(line.id)}
                onChange={({ target }) => set(line, target.value)}
                className="w-24 shrink-0 py-2 pr-3 text-xs"
              />
            )}
          </div>
        ))}
      </div>
    </fieldset>
  );
}
