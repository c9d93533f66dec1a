import type { Settings } from "@/lib/desk/settings/schema";

export interface Brand {
  name: string;
  colour: string;
  /** For text on `colour`. */
  ink: string;
}

/** WCAG's relative luminance of "#rrggbb". */
function luminance(colour: string): number {
  const channel = (start: number): number => {
    const value = Number.parseInt(colour.slice(start, start + 2), 16) / 255;
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  };
  return 0.2126 * channel(1) + 0.7152 * channel(3) + 0.0722 * channel(5);
}

/**
 * On any colour, the better of black and white has a contrast above the 4.5 that WCAG asks of text.
 */
export function brandOf({ name, colour }: Pick<Settings["shop"], "name" | "colour">): Brand {
  const light = luminance(colour) + 0.05;
  return { name, colour, ink: 1.05 / light >= light / 0.05 ? "#ffffff" : "#000000" };
}
