"use server";

import { id } from "@/lib/domain/input/fields";
import { stopRun } from "@/lib/runs/stop-run";
import { staffAction } from "@/lib/web/actions";

export const stop = staffAction("support", id, (desk, staff, runId) => stopRun(desk, staff, runId));
