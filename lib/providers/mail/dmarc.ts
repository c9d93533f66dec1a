import { domainToASCII } from "node:url";

/**
 * The header's parts, as lists of words. Comments are dropped and quoted strings blunted, as the
 * sender chooses what stands in them: an address can hold ";dmarc=pass".
 */
function partsOf(header: string): string[][] {
  let plain = "";
  let depth = 0;
  let quoted = false;
  for (const [token] of header.matchAll(/\\.|./gs)) {
    if (token === '"' && depth === 0) quoted = !quoted;
    else if (quoted) plain += /^[\w.-]$/.test(token) ? token : "?";
    else if (token === "(") depth += 1;
    else if (depth > 0) depth -= token === ")" ? 1 : 0;
    else plain += token;
  }
  return plain
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/ ?= ?/g, "=")
    .split(";")
    .map((part) => part.trim().split(" "));
}

/**
 * Whether the shop's own server found that the mail is from this address's domain (RFC 8601). Only
 * its topmost result counts: any below it came with the mail.
 */
export function passedDmarc(results: string[], serverName: string, from: string): boolean {
  const [, ...checks] = results.map(partsOf).find(([id]) => id?.[0] === serverName) ?? [];
  const dmarc = checks.filter(([result]) => result?.startsWith("dmarc="));
  const domain = domainToASCII(from.slice(from.lastIndexOf("@") + 1));
  const isAligned = (words: string[]): boolean => {
    const named = words.find((word) => word.startsWith("header.from="));
    return domain !== "" && domainToASCII(named?.slice("header.from=".length) ?? "") === domain;
  };
  return dmarc.length > 0 && dmarc.every((words) => words[0] === "dmarc=pass" && isAligned(words));
}
