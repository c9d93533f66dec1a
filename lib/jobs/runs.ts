import type { Background } from "./background";

export const runsWork: Background = {};
