import { onTestFinished } from "vitest";
import { acceptMail, type Receipt } from "@/lib/agent/accept-mail";
import { workConversation } from "@/lib/agent/work-conversation";
import { mailWork } from "@/lib/jobs/mail";
import { type AgentDesk, ANSWER, agentDesk } from "./agent-desk";
import type { Script } from "./model-server";
import { runJobs } from "./run-jobs";
import { type MailParts, sampleMail } from "./sample-mail";
import { type SentMail, type SmtpOptions, startSmtpServer } from "./smtp-server";
import { hasServer, type TestDeskOptions } from "./test-desk";

export interface MailDesk extends AgentDesk {
  /** All that the desk has sent. */
  sent: SentMail[];
  /** Does what the workers would: the queued runs, and then the mail. */
  work(): Promise<void>;
  /** Hands in a mail, and lets the desk work. */
  write(mail?: MailParts | Buffer): Promise<Receipt>;
}

/** An agent desk with a mail server. */
export async function mailDesk(
  script: Script = () => ANSWER,
  { env, settings, smtp }: TestDeskOptions & { smtp?: SmtpOptions } = {},
): Promise<MailDesk> {
  const server = await startSmtpServer(smtp);
  onTestFinished(server.close);
  const agent = await agentDesk(script, {
    database: hasServer ? "server" : "embedded",
    env: { ...server.env, ...env },
    settings,
  });
  const { desk } = agent;
  const work = async (): Promise<void> => {
    for (const run of await desk.db.run.findMany({ where: { endedAt: null } }))
      await workConversation(desk, run.conversationId);
    for (const _turn of ["dispatch", "send"]) await runJobs(desk, mailWork);
  };
  return {
    ...agent,
    sent: server.received,
    work,
    async write(mail) {
      const receipt = await acceptMail(desk, Buffer.isBuffer(mail) ? mail : await sampleMail(mail));
      await work();
      return receipt;
    },
  };
}
