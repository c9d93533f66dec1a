const JPEG_SCAN = 0xda;
const JPEG_END = 0xd9;
const PNG_END = 0x49454e44;

/** The picture's own end mark comes after its first scan. One before it is a thumbnail's. */
function jpegEnds(bytes: Uint8Array, view: DataView): boolean {
  let at = 2;
  while (at + 4 <= bytes.length && bytes[at + 1] !== JPEG_SCAN) {
    const isPadding = bytes[at] !== 0xff || bytes[at + 1] === 0xff;
    at += isPadding ? 1 : 2 + view.getUint16(at + 2);
  }
  for (at = bytes.indexOf(0xff, at); at >= 0; at = bytes.indexOf(0xff, at + 1))
    if (bytes[at + 1] === JPEG_END) return true;
  return false;
}

function pngEnds(view: DataView): boolean {
  for (let at = 8; at + 12 <= view.byteLength; at += 12 + view.getUint32(at))
    if (view.getUint32(at + 4) === PNG_END) return true;
  return false;
}

/**
 * Whether a JPEG, PNG or WebP stops before the end that it announces. Nothing is decoded, so no
 * file can make this costly, and what cameras append after the end does no harm.
 */
export function isCutShort(bytes: Uint8Array): boolean {
  if (bytes.length < 12) return true;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (view.getUint16(0) === 0xffd8) return !jpegEnds(bytes, view);
  if (view.getUint32(0) === 0x89504e47) return !pngEnds(view);
  return view.getUint32(8) === 0x57454250 && view.getUint32(4, true) + 8 > bytes.length;
}
