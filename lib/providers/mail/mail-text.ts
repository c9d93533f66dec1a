import { runInNewContext } from "node:vm";
import EmailReplyParser from "email-reply-parser";
import { compile } from "html-to-text";
import { MAX_MAIL_LENGTH } from "@/lib/domain/mail-limits";

const MAX_HTML_LENGTH = 2_000_000;
const MAX_PARSE_MS = 2000;

/** Both libraries can be made to run for minutes, and only `vm` can stop code that never yields. */
function inTime<T>(work: () => T): T {
  return runInNewContext("work()", { work }, { timeout: MAX_PARSE_MS });
}

const HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"];

const toText = compile({
  wordwrap: false,
  limits: { maxDepth: 200 },
  selectors: [
    { selector: "img", format: "skip" },
    { selector: "title", format: "skip" },
    { selector: "a", options: { hideLinkHrefIfSameAsText: true } },
    { selector: "tr", format: "block" },
    { selector: "td", format: "inlineSurround", options: { suffix: " " } },
    ...HEADINGS.map((selector) => ({ selector, options: { uppercase: false } })),
  ],
});

export function textOfHtml(html: string): string {
  return inTime(() => toText(html.slice(0, MAX_HTML_LENGTH)));
}

/**
 * What the sender wrote this time. The library also hides all that follows "Regards", where people
 * put an order's number or a postscript, so that is kept up to the first quotation or ruled line.
 */
export function withoutHistory(text: string): string {
  const start = text.slice(0, MAX_MAIL_LENGTH).replace(/\n{3,}/g, "\n\n");
  const fragments = inTime(() => new EmailReplyParser().read(start).getFragments());
  const isRuled = (content: string): boolean => /^\s*[-_+=]{2}/.test(content);
  const end = fragments.findIndex(
    (each) => each.isQuoted() || (each.isSignature() && isRuled(each.getContent())),
  );
  return fragments
    .filter((each, at) => !each.isHidden() || end < 0 || at < end)
    .map((each) => each.getContent())
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}
