export type PayoutProviders = Partial<Record<"stripe" | "demo", unknown>>;
