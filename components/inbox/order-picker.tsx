"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Dialog } from "@/components/ui/dialog";
import { fetchJson } from "@/components/ui/fetch-json";
import { Loading, Notice } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import type { OrderChoice } from "@/lib/views/inbox/order-choices";

interface OrderPickerProps {
  customerId: string;
  onPick(orderId: string): void;
  onClose(): void;
}

export function OrderPicker({ customerId, onPick, onClose }: OrderPickerProps): ReactNode {
  const { data, error } = useQuery({
    queryKey: ["cases", "orders", customerId],
    queryFn: () => fetchJson<OrderChoice[]>(`/api/console/inbox/customers/${customerId}/orders`),
  });
  return (
    <Dialog
      title="Which order is the refund for?"
      description="The newest is first."
      onClose={onClose}
    >
      <Notice tone="bad">{error?.message}</Notice>
      {!data && !error && <Loading />}
      <ul className="flex max-h-80 flex-col gap-1.5 overflow-y-auto p-0.5">
        {data?.map(({ id, items, placedAt, left }, index) => (
          <li key={id}>
            <button
              type="button"
              ref={index === 0 ? focus : undefined}
              className="wrap-anywhere w-full cursor-pointer rounded-md border px-3 py-2 text-left hover:border-accent"
              onClick={() => onPick(id)}
            >
              <span className="flex flex-wrap justify-between gap-x-3 font-medium">
                <span>Order {id}</span> <span>{left} left to refund</span>
              </span>{" "}
              <span className="text-muted text-xs">
                {items}
                {placedAt && (
                  <>
                    {" "}
                    · <Time at={placedAt} />
                  </>
                )}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

function focus(button: HTMLButtonElement | null): void {
  button?.focus();
}
