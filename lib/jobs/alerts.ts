import type { Background } from "./background";

export const alertsWork: Background = {};
