import { watchChanges } from "@/lib/db/changes";
import { openClient } from "@/lib/db/client";
import type { Connection } from "@/lib/db/connection";
import { migrate } from "@/lib/db/migrate";
import { openQueue } from "@/lib/db/queue";
import type { Desk } from "@/lib/desk/desk";
import { newIntake } from "@/lib/desk/intake";
import { newRunQueue } from "@/lib/desk/run-queue";
import type { Clock } from "@/lib/domain/clock";
import type { Config } from "@/lib/domain/config";
import { payoutProviders } from "@/lib/providers/payout-providers";
import { connectShopify } from "@/lib/providers/shopify/connect";
import { install } from "./install";
import { createLog } from "./log";

export const systemClock: Clock = {
  now: () => new Date(),
  after(delayMs, callback) {
    const timer = setTimeout(callback, delayMs);
    return () => clearTimeout(timer);
  },
};

// Here and below, a library is loaded only if the desk is set to use it, which keeps a start quick.
export async function connect(config: Config): Promise<Connection> {
  const { DATABASE_URL, DATABASE_DIRECT_URL: directUrl, DATA_DIR } = config;
  return DATABASE_URL
    ? (await import("@/lib/db/server")).openServer(DATABASE_URL, { directUrl })
    : (await import("@/lib/db/embedded")).openEmbedded(DATA_DIR);
}

/** Migrates and installs whatever is missing. Closing the desk closes the connection. */
export async function openDesk(
  config: Config,
  parts: { connection?: Connection; clock?: Clock } = {},
): Promise<Desk> {
  const connection = parts.connection ?? (await connect(config));
  const clock = parts.clock ?? systemClock;
  const log = createLog(config);
  try {
    await migrate(connection);
    const db = await openClient(connection);
    const { demo, secret } = await install(db, config, clock.now());
    const queue = await openQueue(connection, (fault) => log.error({ fault }, "a job failed"));
    const { OPENAI_MODEL } = config;
    const shop = await connectShopify(config, clock);
    const mailbox = config.IMAP_URL
      ? (await import("@/lib/providers/mail/imap")).imapMailbox(config.IMAP_URL)
      : null;
    return {
      config,
      demo,
      secret,
      db,
      queue,
      intake: newIntake(config, clock),
      runs: newRunQueue(config),
      clock,
      log,
      changes: await watchChanges(connection),
      model: OPENAI_MODEL
        ? (await import("@/lib/providers/model/connect-model")).connectModel({
            ...config,
            OPENAI_MODEL,
          })
        : null,
      shop,
      payouts: await payoutProviders(config, demo, shop),
      mail: config.SMTP_URL ? (await import("@/lib/providers/mail/smtp")).smtpMailer(config) : null,
      mailbox,
      readMail: async (raw, sizeBytes) =>
        (await import("@/lib/providers/mail/read-mail")).readMail(config, raw, sizeBytes),
      async close() {
        mailbox?.close();
        await queue.close();
        await db.$disconnect();
        await connection.close();
      },
    };
  } catch (error) {
    await connection.close();
    throw error;
  }
}
