const holder = globalThis as Record<symbol, unknown>;

/** One for the whole process, though Next's bundles and the workers each have a copy of a module. */
export function perProcess<T>(name: string, make: () => T): T {
  const key = Symbol.for(`refund-desk ${name}`);
  holder[key] ??= make();
  return holder[key] as T;
}
