import Link from "next/link";
import type { ReactNode } from "react";

export function OrderLink({ id }: { id: string }): ReactNode {
  return (
    <Link
      href={`/orders/${encodeURIComponent(id)}`}
      prefetch={false}
      title={id}
      className="link block max-w-40 truncate"
    >
      {id}
    </Link>
  );
}
