import { createHmac } from "node:crypto";
import { requestOptions } from "@/lib/agent/call-model";
import { testConnection } from "@/lib/agent/test-connection";
import { audit } from "@/lib/db/audit";
import { fingerprint } from "@/lib/db/fingerprint";
import { newId } from "@/lib/db/ids";
import type { Desk } from "@/lib/desk/desk";
import { threadHeaders } from "@/lib/desk/outbox/threading";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import type { StaffActor } from "@/lib/domain/actor";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { clip } from "@/lib/domain/words";

type Service = "model" | "mail";
type Tested = Result<{ summary: string }>;

export interface LastTest {
  at: Date;
  /** `outdated`: the service has been set up differently since. */
  outcome: "passed" | "failed" | "outdated";
}

/**
 * Tells one configuration from another. It is keyed, as it covers passwords and managers read it.
 */
function configurationOf({ config, secret }: Desk, settings: Settings, service: Service): string {
  const parts = {
    model: [
      config.OPENAI_MODEL,
      config.OPENAI_BASE_URL,
      config.OPENAI_API_KEY,
      requestOptions(settings),
      // Only when it is not the default, so that a test from before it existed still stands.
      ...(config.OPENAI_API === "chat" ? [] : [config.OPENAI_API]),
    ],
    mail: [config.SMTP_URL, config.MAIL_FROM, ...(config.IMAP_URL ? [config.IMAP_URL] : [])],
  };
  return createHmac("sha256", secret).update(fingerprint(parts[service])).digest("hex").slice(0, 8);
}

async function recorded(
  desk: Desk,
  staff: StaffActor,
  service: Service,
  test: () => Promise<Tested>,
): Promise<Tested> {
  const configuration = configurationOf(desk, await currentSettings(desk.db), service);
  const result = await test();
  const detail = { passed: result.ok, configuration };
  await audit(desk.db, {
    at: desk.clock.now(),
    actor: staff,
    action: `${service}.tested`,
    subjectId: service,
    detail,
  });
  return result;
}

export async function lastTest(
  desk: Desk,
  settings: Settings,
  service: Service,
): Promise<LastTest | null> {
  const entry = await desk.db.auditEntry.findFirst({
    where: { action: `${service}.tested` },
    orderBy: [{ at: "desc" }, { seq: "desc" }],
  });
  if (!entry) return null;
  const { passed, configuration } = entry.detail as Record<string, unknown>;
  if (configuration !== configurationOf(desk, settings, service))
    return { at: entry.at, outcome: "outdated" };
  return { at: entry.at, outcome: passed ? "passed" : "failed" };
}

export function testModelServer(desk: Desk, staff: StaffActor): Promise<Tested> {
  return recorded(desk, staff, "model", () => testConnection(desk));
}

/** Sends a real mail, as a server that accepts a connection may still refuse the sender. */
async function whyNotSent(desk: Desk, staff: StaffActor): Promise<string | null> {
  if (!desk.mail) return "No mail can be answered: set SMTP_URL, and restart.";
  const alone = { id: newId("mail"), customerId: null, conversationId: null, parents: [] };
  try {
    await desk.mail.send({
      ...threadHeaders(desk, alone),
      automatic: true,
      to: staff.email,
      subject: "A test from Refund Desk",
      text: `You asked for this test at ${desk.config.PUBLIC_URL}/setup. The desk can send mail.`,
    });
    return null;
  } catch (fault) {
    const cause = clip((fault as Error).message, 300);
    return `The mail was not sent (${cause}). Check SMTP_URL and MAIL_FROM.`;
  }
}

/** Null if it can be, or if the desk has no mailbox. */
export async function whyNotRead({ mailbox }: Desk): Promise<string | null> {
  try {
    await mailbox?.check();
    return null;
  } catch (fault) {
    return `The mailbox cannot be read (${clip((fault as Error).message, 300)}). Check IMAP_URL.`;
  }
}

export function testMailServer(desk: Desk, staff: StaffActor): Promise<Tested> {
  return recorded(desk, staff, "mail", async () => {
    if (!desk.mail && !desk.mailbox)
      return refuse("conflict", "no_mail", "No mail server is set: set SMTP_URL, and restart.");
    const [notSent, notRead] = await Promise.all([whyNotSent(desk, staff), whyNotRead(desk)]);
    const sent = `The mail server took a mail for ${staff.email}. Check that it arrives.`;
    const read = desk.mailbox ? ` ${notRead ?? "The mailbox can be read."}` : "";
    const summary = (notSent ?? sent) + read;
    return notSent || notRead
      ? refuse("unavailable", "connection_failed", summary)
      : ok({ summary });
  });
}
