import type { ReactNode } from "react";
import { KeepFresh } from "@/components/ui/keep-fresh";
import { Notice } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import type { ShopStatus } from "@/lib/views/settings/shop-status";
import { TestConnection } from "../test-connection";

const REFRESH_MS = 3000;

/** What the connection lacks, how far it has read, and the button that tests it. */
export function ShopConnection({ status }: { status: ShopStatus }): ReactNode {
  const { state, shortfalls, reachedAt, caughtUpAt } = status;
  return (
    <>
      {reachedAt && (
        <p className="text-muted">
          It reads the oldest first, and has reached <Time at={reachedAt} />. You can work
          meanwhile.
        </p>
      )}
      {caughtUpAt && (
        <p className="text-muted">
          Last caught up <Time at={caughtUpAt} />
        </p>
      )}
      {shortfalls.map((text) => (
        <Notice key={text} tone="warn">
          {text}
        </Notice>
      ))}
      <TestConnection of="shopify" />
      {state !== "working" && <KeepFresh everyMs={REFRESH_MS} />}
    </>
  );
}
