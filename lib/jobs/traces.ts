import type { Background } from "./background";

export const tracesWork: Background = {};
