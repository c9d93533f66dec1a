import { expect, test } from "vitest";
import { SAMPLE_PHOTO } from "@/lib/testing/sample-photo";
import { isCutShort } from "./whole-photo";

const WEBP = Buffer.from("UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==", "base64");
// A segment that holds a thumbnail, with an end mark of its own; then a scan, and the real end.
const JPEG = Buffer.from("ffd8" + "ffe10008ffd80000ffd9" + "ffda00040000" + "12ff0034ffd9", "hex");

test.each([
  ["JPEG", JPEG],
  ["PNG", SAMPLE_PHOTO],
  ["WebP", WEBP],
])("a %s is cut short wherever it is cut, and whole whatever follows it", (_type, photo) => {
  for (let length = 0; length < photo.length; length += 1)
    expect(isCutShort(photo.subarray(0, length)), `${length} bytes`).toBe(true);
  expect(isCutShort(photo)).toBe(false);
  expect(isCutShort(Buffer.concat([photo, Buffer.from("a camera's video")]))).toBe(false);
});
