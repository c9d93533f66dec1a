import { refuseSaying, saying } from "./saying";

export const MAX_PHOTO_BYTES = 5_000_000;
export const MAX_PHOTOS_PER_CONVERSATION = 20;

/** Formats that every browser shows and that cannot hold a script. */
export const PHOTO_TYPES = ["image/jpeg", "image/png", "image/webp"];

export const PHOTO_RULE = saying("photo.rule", { megabytes: MAX_PHOTO_BYTES / 1_000_000 });

export const TOO_LARGE = refuseSaying("too_large", "too_large", [
  saying("photo.too_large"),
  PHOTO_RULE,
]);

export const NOT_A_PHOTO = refuseSaying("invalid", "not_a_photo", [
  saying("photo.not_one"),
  PHOTO_RULE,
]);
