import { z } from "zod";

const TAG = String.raw`(?:</?\w{1,20}>|\x60{3}\w{0,10})`;
const ALONE_ON_ITS_LINE = new RegExp(`^${TAG}? ?(\\{.*\\}) ?${TAG}?$`);

const writtenCall = z.object({
  name: z.string(),
  arguments: z.unknown().optional(),
  parameters: z.unknown().optional(),
});

function parsed(line: string): unknown {
  try {
    return JSON.parse(ALONE_ON_ITS_LINE.exec(line.trim())?.[1] ?? "");
  } catch {
    return null;
  }
}

/**
 * An open model that picks the wrong tag for a call gets past its server's parser, and the call
 * arrives as text. Taking it as a call grants nothing: it meets the same guards as any other.
 */
export function callsWrittenIn(
  content: string,
): { function: { name: string; arguments: unknown } }[] {
  return content.split("\n").flatMap((line) => {
    const call = writtenCall.safeParse(parsed(line)).data;
    const given = call?.arguments ?? call?.parameters;
    return call && given !== undefined ? { function: { name: call.name, arguments: given } } : [];
  });
}
