"use server";

import { dismissAlerts, dismissalInput } from "@/lib/jobs/alerts/dismiss-alerts";
import { staffAction } from "@/lib/web/actions";

export const dismiss = staffAction("manager", dismissalInput, dismissAlerts);
