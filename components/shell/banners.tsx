import Link from "next/link";
import type { ReactNode } from "react";

export interface Banner {
  text: string;
  /** Where a manager can put it right. */
  fix?: { href: string; name: string };
}

export function Banners({ banners }: { banners: Banner[] }): ReactNode {
  return banners.map(({ text, fix }) => (
    <p key={text} role="status" className="shrink-0 border-b bg-warn-soft px-4 py-1.5 text-warn">
      {text}{" "}
      {fix && (
        <Link href={fix.href} className="underline">
          {fix.name}
        </Link>
      )}
    </p>
  ));
}
