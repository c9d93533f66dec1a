import type { Background } from "./background";

export const webhooksWork: Background = {};
