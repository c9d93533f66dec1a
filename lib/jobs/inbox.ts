import type { Background } from "./background";

export const inboxWork: Background = {};
