import type { Background } from "./background";

export const payoutsWork: Background = {};
