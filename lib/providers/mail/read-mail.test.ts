import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { readConfig } from "@/lib/desk/config";
import { bounceOf, type MailParts, sampleMail } from "@/lib/testing/sample-mail";
import { readMail } from "./read-mail";

const config = readConfig({
  MAIL_FROM: "Shop <desk@example.com>",
  MAIL_AUTHSERV_ID: "mx.shop.example",
});

async function read(mail: MailParts | Buffer, given = config) {
  const raw = Buffer.isBuffer(mail) ? mail : await sampleMail(mail);
  return readMail(given, raw, raw.length);
}

function rawMail(headers: string[], body: string | Buffer = "Hello") {
  return Buffer.concat([Buffer.from(`${headers.join("\r\n")}\r\n\r\n`), Buffer.from(body)]);
}

const FROM = "From: Ann <Ann@Example.com>";

test.each([
  ["windows-1252", "Größe falsch, 20 € zurück"],
  ["iso-8859-2", "Proszę o zwrot pieniędzy"],
  ["koi8-r", "Чайник сломан"],
  ["shift_jis", "壊れていました"],
])("text in %s is read", async (charset, words) => {
  const bytes = iconv.encode(words, charset);
  const subject = `Subject: =?${charset}?B?${bytes.toString("base64")}?=`;
  const mail = await read(
    rawMail([FROM, subject, `Content-Type: text/plain; charset=${charset}`], bytes),
  );
  expect(mail).toMatchObject({ from: "ann@example.com", subject: words, words, problem: null });
});

test.each(["utf8", "windows-1252"])("text in %s that names no charset is read", async (charset) => {
  expect((await read(rawMail([FROM], iconv.encode("Größe", charset)))).words).toBe("Größe");
});

test("HTML becomes text, without its scripts, pictures or quotation", async () => {
  const sentence =
    "The kettle from order 4412 leaks &amp; the lid is cracked, so I would like my money back.";
  const html = `<html><head><title>x</title><style>p{color:red}</style></head><body>
    <script>alert(1)</script><p>${sentence}</p><img src="https://tracker.example/p.gif">
    <div>On Sat, 26 Dec 2026 at 10:00, Shop &lt;desk@example.com&gt; wrote:</div>
    <blockquote><p>Cancel order 9</p></blockquote></body></html>`;
  expect((await read({ html })).words).toBe(sentence.replace("&amp;", "&"));
});

const OUTLOOK =
  "From: Shop <desk@example.com>\nSent: Saturday\nTo: Ann\n\nOld words\n\nRegards\nOld";

test.each([
  ["Gmail", "\n\nOn Sat, 26 Dec 2026 at 10:00, Shop <desk@example.com>\nwrote:\n\n> Old words"],
  ["German", "\n\nAm 26.12.2026 um 10:00 schrieb Shop <desk@example.com>:\n> Old words"],
  ["French", "\n\nLe 26 déc. 2026 à 10:00, Shop <desk@example.com> a écrit :\n> Old words"],
  ["Outlook", `\n\n________________________________\n${OUTLOOK}`],
  ["older Outlook", `\n\n-----Original Message-----\n${OUTLOOK}`],
  ["Outlook with no rule", `\n\n${OUTLOOK}`],
])("history as %s quotes it is cut away, and a postscript is not", async (_program, history) => {
  const words = "It leaks.\n\nRegards,\nAnn\nPS: order 4412";
  const mail = await read({ text: words + history });
  expect([mail.words, mail.text]).toEqual([words, expect.stringContaining("Old words")]);
});

test("answers between quoted lines are kept", async () => {
  const { words } = await read({ text: "> Which one?\nThe kettle.\n\n> When?\nOn Monday." });
  expect(words.split(/\n+/)).toEqual(["The kettle.", "On Monday."]);
});

test("card numbers and our sign-in links are not kept", async () => {
  const mail = await read({
    text: "4242 4242 4242 4242\n\n> http://desk/sign-in/link?token=abc-def&c=1",
  });
  expect(JSON.stringify(mail)).not.toMatch(/4242 4242|abc-def/);
});

test.each([
  "https://filter.example/?url=http%3A%2F%2Fdesk%2Fsign-in%2Flink%3Ftoken%3Dabc_def%26c%3D1",
  "https://filter.example/url?u=http-3A__desk_sign-2Din_link-3Ftoken-3Dabc_def-26c-3D1",
  "> http://desk/sign-in/link?token=\n> abc_def&c=1",
])("nor is a sign-in link that comes back as %j", async (link) => {
  expect(JSON.stringify(await read({ text: `Yes\n\n${link}` }))).not.toContain("abc_def");
});

test("text that would keep a parser busy for hours is given up, and kept for staff", async () => {
  const text = "1111from<".repeat(10_000);
  expect(await read({ text })).toMatchObject({
    text,
    problem: expect.stringContaining("could not be read"),
  });
});

test.each([
  ["no sender", Buffer.from([0, 255, 254, 1, 2, 3])],
  ["two senders", rawMail(["From: ann@example.com, bob@example.com"])],
  ["two From lines", rawMail([FROM, "From: bob@example.com"])],
])("a mail with %s is nobody's", async (_what, raw) => {
  expect(await read(raw)).toMatchObject({
    from: null,
    problem: expect.stringContaining("no one sender"),
  });
});

test("copies of one mail have one key, and another mail under its Message-ID has its own", async () => {
  const headers = [FROM, "Message-ID: <1@example.com>"];
  const copies = [
    rawMail(headers, "One\r\nTwo"),
    rawMail(["Received: by relay", ...headers], "One\nTwo\n"),
  ];
  const others = [
    rawMail(headers, "Three"),
    rawMail(["From: bob@example.com", ...headers.slice(1)], "One\r\nTwo"),
  ];
  const keys = await Promise.all([...copies, ...others].map(async (raw) => (await read(raw)).key));
  expect([keys[0] === keys[1], new Set(keys).size]).toEqual([true, 3]);
});

const PASS = "dmarc=pass (p=REJECT) header.from=example.com";

test.each([
  [true, [`mx.shop.example; spf=pass smtp.mailfrom=ann@example.com;\r\n\t${PASS}`]],
  [true, ['MX.shop.example 1; dmarc = pass header.from="Example.com"']],
  [true, ["inner.shop.example; none", `mx.shop.example; ${PASS}`]],
  [false, []],
  [false, [`mx.other.example; ${PASS}`]],
  [false, [`mx.shop.example.other.example; ${PASS}`]],
  [false, ["mx.shop.example; dmarc=fail header.from=example.com", `mx.shop.example; ${PASS}`]],
  [false, ["mx.shop.example; spf=pass; dkim=pass header.d=example.com"]],
  [false, ["mx.shop.example; dmarc=pass header.from=other.example"]],
  [false, ["mx.shop.example; dmarc=pass"]],
  [false, ["mx.shop.example; dmarc=bestguesspass header.from=example.com"]],
  [false, [`mx.shop.example; spf=pass smtp.mailfrom="x; ${PASS} "@other.example`]],
  [false, [`mx.shop.example; spf=pass (of (x); ${PASS} )`]],
])("a DMARC pass is %s for %j", async (passed, results) => {
  const raw = rawMail([...results.map((result) => `Authentication-Results: ${result}`), FROM]);
  expect((await read(raw)).passedDmarc).toBe(passed);
  expect((await read(raw, readConfig({}))).passedDmarc).toBe(false);
});

test.each([
  [true, "Auto-Submitted: auto-replied"],
  [true, "Precedence: bulk"],
  [true, "List-Id: <news.example.com>"],
  [true, "List-Unsubscribe: <mailto:off@example.com>"],
  [true, "X-Autoreply: yes"],
  [true, "X-Auto-Response-Suppress: All"],
  [true, "Return-Path: <>"],
  [false, "Auto-Submitted: no"],
  [false, "Precedence: first-class"],
  [false, "X-Auto-Response-Suppress: DR, OOF, AutoReply"],
])("it is %s that a machine wrote a mail with %s", async (isMachine, header) => {
  expect((await read(rawMail([FROM, header]))).machine !== null).toBe(isMachine);
});

test("mail from the desk's own address is not a customer's", async () => {
  expect((await read({ from: "DESK@example.com" })).machine).toContain("own address");
});

test("a bounce names the mail and the reason, and a delay is no bounce", async () => {
  const ours = { to: ["ann@example.com"], messageId: "<mail_1@desk>" };
  expect((await read(bounceOf(ours))).bounce).toEqual({
    messageIds: ["<mail_1@desk>"],
    recipient: "ann@example.com",
    reason: "552 5.2.2 Mailbox is full",
  });
  expect(await read(bounceOf(ours, "delayed"))).toMatchObject({
    bounce: null,
    machine: expect.any(String),
  });
});

test("a customer who attaches a bounce is not one", async () => {
  const content = "Final-Recipient: rfc822; ann@example.com\r\nAction: failed";
  const mail = await read({ attachments: [{ contentType: "message/delivery-status", content }] });
  expect(mail).toMatchObject({ bounce: null, machine: null });
});
