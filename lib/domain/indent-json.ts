/**
 * Lays JSON out for reading. Text that would not come back exactly, such as a huge number or a key
 * given twice, stays as it was sent.
 */
export function indentJson(text: string): string {
  try {
    const value: unknown = JSON.parse(text);
    return JSON.stringify(value).replace(/\s/g, "") === text.replace(/\s/g, "")
      ? JSON.stringify(value, null, 2)
      : text;
  } catch {
    return text;
  }
}
