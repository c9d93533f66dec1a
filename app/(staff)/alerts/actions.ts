"use server";

import { dismissAlerts, dismissalInput } from "@/lib/alerts/dismiss-alerts";
import { staffAction } from "@/lib/web/actions";

export const dismiss = staffAction("manager", dismissalInput, dismissAlerts);
