"use client";

import { format, formatDistanceStrict, parseISO } from "date-fns";
import { type ReactNode, useSyncExternalStore } from "react";

const TICK_MS = 30_000;

function onTick(callback: () => void): () => void {
  const timer = setInterval(callback, TICK_MS);
  return () => clearInterval(timer);
}

/**
 * In the reader's time zone, with the exact time on hover. The server, which does not know the
 * zone, writes UTC. A bare date stays that date everywhere.
 */
export function Time({ at, relative }: { at: Date | string; relative?: boolean }): ReactNode {
  const tick = useSyncExternalStore(
    onTick,
    () => Math.floor(Date.now() / TICK_MS),
    () => null,
  );
  const time = new Date(at);
  const iso = time.toISOString();
  if (typeof at === "string" && !at.includes("T"))
    return (
      <time dateTime={at} title="Only the day is known" className="whitespace-nowrap">
        {format(parseISO(at), "d MMM yyyy")}
      </time>
    );
  if (tick === null)
    return (
      <time
        dateTime={iso}
        className="whitespace-nowrap"
      >{`${iso.slice(0, 16).replace("T", " ")} UTC`}</time>
    );
  const ago =
    Math.abs(Date.now() - time.getTime()) < 60_000
      ? "just now"
      : formatDistanceStrict(time, Date.now(), { addSuffix: true });
  return (
    <time
      dateTime={iso}
      title={format(time, "d MMMM yyyy, HH:mm:ss zzzz")}
      className="whitespace-nowrap"
    >
      {relative ? ago : format(time, "d MMM yyyy, HH:mm")}
    </time>
  );
}
