"use client";

import { format, formatDistanceStrict, intlFormatDistance, parseISO } from "date-fns";
import { type ReactNode, useSyncExternalStore } from "react";
import { languageOf } from "@/lib/domain/saying";
import { useLanguage } from "./language";

const TICK_MS = 30_000;

function onTick(callback: () => void): () => void {
  const timer = setInterval(callback, TICK_MS);
  return () => clearInterval(timer);
}

function inLanguage(at: Date | string, locale: string, relative?: boolean): string {
  const time = new Date(at);
  if (typeof at === "string" && !at.includes("T"))
    return time.toLocaleDateString(locale, { dateStyle: "medium", timeZone: "UTC" });
  if (!relative) return time.toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
  const isNow = Math.abs(Date.now() - time.getTime()) < 60_000;
  return intlFormatDistance(time, isNow ? time : Date.now(), { locale });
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
  const { locale } = useLanguage().reader;
  if (tick !== null && languageOf(locale) !== "en")
    return (
      <time dateTime={typeof at === "string" ? at : iso} className="whitespace-nowrap">
        {inLanguage(at, locale, relative)}
      </time>
    );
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
