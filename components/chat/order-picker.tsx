"use client";

import { ChevronRight } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Input } from "@/components/ui/fields";
import { useSay } from "@/components/ui/language";
import { Empty } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import type { Page } from "@/lib/domain/page";
import type { ChatOrder } from "@/lib/views/chat/orders";
import { ListEnd, rowsOf } from "./paged";
import { useChatPages } from "./session";

const TYPING_PAUSE_MS = 250;

export function OrderSummary({ order }: { order: ChatOrder }): ReactNode {
  const say = useSay();
  return (
    <span className="wrap-anywhere block min-w-0 flex-1">
      <span className="block font-medium">
        {say("card.order", { order: order.id })} · {order.paid}
      </span>
      <span className="block truncate">{order.lines.map(({ name }) => name).join(", ")}</span>
      <span className="block text-muted text-xs">
        {say("form.order_status", { status: order.status })}
        {order.placedAt && (
          <>
            {` · ${say("form.ordered")} `}
            <Time at={order.placedAt} />
          </>
        )}
      </span>
    </span>
  );
}

export function OrderPicker({ onPick }: { onPick(order: ChatOrder): void }): ReactNode {
  const say = useSay();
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
        label={say("form.which_order")}
        type="search"
        placeholder={say("form.search")}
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
          <Empty title={say(q ? "form.no_match" : "form.no_orders")}>
            {say("form.other_address")}
          </Empty>
        )}
        <ListEnd pages={orders} more={say("form.older")} />
      </div>
    </>
  );
}
