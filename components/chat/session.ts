"use client";

import {
  type InfiniteData,
  type QueryClient,
  type UseInfiniteQueryResult,
  useInfiniteQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { createContext, useContext } from "react";
import { fetchJson } from "@/components/ui/fetch-json";
import { useLanguage } from "@/components/ui/language";
import { type Action, useAction } from "@/components/ui/use-action";
import { useRequestId } from "@/components/ui/use-request-id";
import type { Page } from "@/lib/domain/page";
import type { Result } from "@/lib/domain/result";
import type { Brand } from "@/lib/support/widget/brand";

export interface Shop {
  brand: Brand;
  hasAssistant: boolean;
}

export interface ChatSession {
  shop: Shop;
  /** Part of every query's key, so that one customer is never drawn from another's cache. */
  customerId: string;
  /** Only in the widget, which has no cookie. */
  pass?: string;
  /** False while the chat is closed or veiled, when nothing in it counts as read. */
  inSight: boolean;
}

export const SessionContext = createContext<ChatSession | null>(null);

export function useSession(): ChatSession {
  const session = useContext(SessionContext);
  if (!session) throw new Error("This part of the chat was drawn outside its session.");
  return session;
}

export function passHeader(pass: string | undefined): Record<string, string> {
  return pass ? { "x-desk-pass": pass } : {};
}

export function threadPath(conversationId: string): string {
  return `conversations/${encodeURIComponent(conversationId)}`;
}

interface PagesQuery<P> {
  queryKey: unknown[];
  queryFn(context: { pageParam: string }): Promise<P>;
  initialPageParam: string;
  getNextPageParam(page: P): string | null;
}

function pagesQuery<P extends Page<unknown>>(
  { customerId, pass }: ChatSession,
  path: string | null,
  query: Record<string, string>,
): PagesQuery<P> {
  return {
    queryKey: ["chat", customerId, path, query],
    queryFn: ({ pageParam: cursor }) =>
      fetchJson<P>(`/api/chat/${path}?${new URLSearchParams({ ...query, cursor })}`, {
        headers: passHeader(pass),
      }),
    initialPageParam: "",
    getNextPageParam: (page) => page.next_cursor,
  };
}

/**
 * A list under /api/chat. It is read again when the desk reports a change, which includes a tab's
 * return, and never on a timer.
 */
export function useChatPages<P extends Page<unknown>>(
  path: string | null,
  query?: Record<string, string>,
): UseInfiniteQueryResult<InfiniteData<P>> {
  const lang = useLanguage().reader.locale;
  return useInfiniteQuery({
    ...pagesQuery<P>(useSession(), path, { ...query, lang }),
    enabled: path !== null,
    refetchOnWindowFocus: false,
  });
}

/** Loads a list before it is drawn, so that it does not start blank. */
export function useReadAhead(): (path: string) => Promise<void> {
  const client = useQueryClient();
  const session = useSession();
  const lang = useLanguage().reader.locale;
  return (path) => client.prefetchInfiniteQuery(pagesQuery(session, path, { lang }));
}

const latestReads = new WeakMap<QueryClient, Promise<void>>();

/** Reads the chat again. It resolves once the page has what the desk now holds. */
export function useRefresh(): () => Promise<void> {
  const client = useQueryClient();
  const { customerId } = useSession();
  const read = async (): Promise<void> => {
    const chat = { queryKey: ["chat", customerId], type: "active" } as const;
    // A first read that is under way would otherwise stand, though it may predate the change.
    await client.cancelQueries(chat);
    await client.invalidateQueries(chat);
  };
  return async () => {
    latestReads.set(client, read());
    // A later refresh cancels this one's read, which then resolves with nothing new.
    let awaited: Promise<void> | undefined;
    while (awaited !== latestReads.get(client)) {
      awaited = latestReads.get(client);
      await awaited;
    }
  };
}

/** A customer's server action. It stays pending until the chat shows its effect. */
export function useChatAction<Input, T>(
  action: (input: Input, pass?: string) => Promise<Result<T>>,
): Action<Input, T> {
  const { pass } = useSession();
  const refresh = useRefresh();
  return useAction(async (input: Input) => {
    const answer = await action(input, pass);
    if (answer.ok || answer.kind === "unauthenticated" || answer.kind === "conflict")
      await refresh();
    return answer;
  });
}

/** As `useChatAction`, for one that takes a request id. */
export function useChatRequest<Input extends { request_id: string }, T>(
  action: (input: Input, pass?: string) => Promise<Result<T>>,
): Action<Omit<Input, "request_id">, T> {
  const withRequestId = useRequestId();
  return useChatAction((input, pass) =>
    withRequestId(input, (request_id) => action({ ...input, request_id } as Input, pass)),
  );
}
