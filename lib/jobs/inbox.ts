import { raiseOverdue } from "@/lib/cases/overdue";
import { MINUTE_MS } from "@/lib/domain/clock";
import type { Background } from "./background";

export const inboxWork: Background = {
  sweeps: [{ name: "overdue cases", everyMs: 5 * MINUTE_MS, run: raiseOverdue }],
};
