import { SECOND_MS } from "@/lib/domain/clock";
import { foldTallies } from "@/lib/views/reports/tallies/fold-tallies";
import type { Background } from "../background";
import { alertCostlyRuns } from "./costly-runs";
import { alertDailyCeiling } from "./daily-ceiling";

export const alertsWork: Background = {
  sweeps: [
    { name: "fold tallies", everyMs: 5 * SECOND_MS, run: (desk) => foldTallies(desk.db) },
    { name: "alert on costly runs", everyMs: 15 * SECOND_MS, run: alertCostlyRuns },
    { name: "alert on the daily ceiling", everyMs: 5 * SECOND_MS, run: alertDailyCeiling },
  ],
};
