import { MINUTE_MS } from "@/lib/domain/clock";
import { raiseOverdue } from "@/lib/support/cases/overdue";
import type { Background } from "./background";

export const inboxWork: Background = {
  sweeps: [{ name: "overdue cases", everyMs: 5 * MINUTE_MS, run: raiseOverdue }],
};
