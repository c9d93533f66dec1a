"use client";

import { ChevronRight } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Input } from "@/components/ui/fields";
import { Empty } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import type { Page } from "@/lib/domain/page";
import { label } from "@/lib/domain/words";
import type { ChatOrder } from "@/lib/views/chat/orders";
import { ListEnd, rowsOf } from "./paged";
import { useChatPages } from "./session";

const TYPING_PAUSE_MS = 250;

export function OrderSummary({ order }: { order: ChatOrder }): ReactNode {
  return (
    <span className="block min-w-0 flex-1">
      <span className="block font-medium">
        Order {order.id} · {order.paid}
      </span>
      <span className="block truncate">{order.lines.map(({ name }) => name).join(", ")}</span>
      <span className="block text-muted text-xs">
        {label(order.status)}
        {order.placedAt && (
          <>
            {" · ordered "}
            <Time at={order.placedAt} />
          </>
        )}
      </span>
    </span>
  );
}

export function OrderPicker({ onPick }: { onPick(order: ChatOrder): void }): ReactNode {
  const [typed, setTyped] = useState("");
  const [q, setQ] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setQ(typed.trim()), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const orders = useChatPages<Page<ChatOrder>>("orders", { q });
  return (
    <>
      <Input
        label="Which order?"
        type="search"
        placeholder="Search by order number or item"
        maxLength={200}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      <div className="flex flex-col gap-2">
        {rowsOf(orders).map((order) => (
          <button
            key={order.id}
            type="button"
            onClick={() => onPick(order)}
            className="flex items-center gap-2 rounded-xl border p-3 text-left hover:bg-sunken"
          >
            <OrderSummary order={order} />
            <ChevronRight size={16} aria-hidden className="shrink-0 text-muted" />
          </button>
        ))}
        {orders.isSuccess && rowsOf(orders).length === 0 && (
          <Empty title={q ? "None of your orders matches" : "We have no orders under your email"}>
            If you ordered with another address, sign in with that one, or talk to a person.
          </Empty>
        )}
        <ListEnd pages={orders} more="Show older orders" />
      </div>
    </>
  );
}
