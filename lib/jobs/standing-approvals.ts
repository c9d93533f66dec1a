import type { Background } from "./background";

export const standingApprovalsWork: Background = {};
