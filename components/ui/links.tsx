import { clsx } from "clsx";
import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";

/** Not prefetched: a list of fifty would have the server draw fifty pages. */
export function TextLink({ className, ...props }: ComponentProps<typeof Link>): ReactNode {
  return <Link prefetch={false} className={clsx("link", className)} {...props} />;
}

/** Without children, it shows the order's id. */
export function OrderLink({
  id,
  children = id,
  ...props
}: { id: string } & Omit<ComponentProps<typeof Link>, "href">): ReactNode {
  return (
    <TextLink href={`/orders/${encodeURIComponent(id)}`} {...props}>
      {children}
    </TextLink>
  );
}
