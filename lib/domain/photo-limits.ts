export const MAX_PHOTO_BYTES = 5_000_000;
export const MAX_PHOTOS_PER_CONVERSATION = 20;

/** Formats that every browser shows and that cannot hold a script. */
export const PHOTO_TYPES = ["image/jpeg", "image/png", "image/webp"];

export const PHOTO_RULE = `A photo must be a JPEG, PNG or WebP of at most ${MAX_PHOTO_BYTES / 1_000_000} MB.`;
