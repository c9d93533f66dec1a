import type { Background } from "./background";

export const retentionWork: Background = {};
