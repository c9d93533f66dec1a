import type { Background } from "./background";

export const mailWork: Background = {};
