import { join } from "node:path";

/**
 * A file that ships with the product. The launcher sets the root, as the command runs from any
 * folder.
 */
export function packagePath(path: string): string {
  return join(/* turbopackIgnore: true */ process.env.REFUND_DESK_ROOT ?? process.cwd(), path);
}
