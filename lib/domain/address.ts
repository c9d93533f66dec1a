export type Query = Record<string, string | boolean | null | undefined>;

/** A console address, without the parameters that have no value. */
export function address(path: string, query: Query): string {
  const pairs = Object.entries(query).flatMap(([key, value]) =>
    value === undefined || value === null ? [] : [[key, String(value)]],
  );
  return pairs.length > 0 ? `${path}?${new URLSearchParams(pairs)}` : path;
}

export function orderAddress(orderId: string): string {
  return `/orders/${encodeURIComponent(orderId)}`;
}
