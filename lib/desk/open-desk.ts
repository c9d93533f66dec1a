import { pino } from "pino";
import { watchChanges } from "@/lib/db/changes";
import { createClient } from "@/lib/db/client";
import type { Connection } from "@/lib/db/connection";
import { openEmbedded } from "@/lib/db/embedded";
import { describeFault } from "@/lib/db/faults";
import { migrate } from "@/lib/db/migrate";
import { openQueue } from "@/lib/db/queue";
import { openServer } from "@/lib/db/server";
import type { Clock } from "@/lib/domain/clock";
import { chatCompletionsModel } from "@/lib/providers/chat-completions";
import { payoutProviders } from "@/lib/providers/payout-providers";
import { smtpMailer } from "@/lib/providers/smtp";
import type { Config } from "./config";
import type { Desk } from "./desk";
import { install } from "./install";

export const systemClock: Clock = {
  now: () => new Date(),
  after(delayMs, callback) {
    const timer = setTimeout(callback, delayMs);
    return () => clearTimeout(timer);
  },
};

export function connect(config: Config): Promise<Connection> {
  return config.DATABASE_URL ? openServer(config.DATABASE_URL) : openEmbedded(config.DATA_DIR);
}

/** Migrates and installs whatever is missing. Closing the desk closes the connection. */
export async function openDesk(config: Config, parts: { connection?: Connection; clock?: Clock } = {}): Promise<Desk> {
  const connection = parts.connection ?? (await connect(config));
  const clock = parts.clock ?? systemClock;
  const log = pino({
    level: config.LOG_LEVEL,
    base: undefined,
    timestamp: pino.stdTimeFunctions.isoTime,
    serializers: { fault: describeFault },
  });
  try {
    await migrate(connection);
    const db = createClient(connection);
    const { demo, secret } = await install(db, config, clock.now());
    const queue = await openQueue(connection, (fault) => log.error({ fault }, "a job failed"));
    const { OPENAI_MODEL: name, OPENAI_BASE_URL: baseUrl, OPENAI_API_KEY: apiKey } = config;
    return {
      config,
      demo,
      secret,
      db,
      queue,
      clock,
      log,
      changes: await watchChanges(connection),
      model: name ? chatCompletionsModel({ name, baseUrl, apiKey }) : null,
      payouts: await payoutProviders(config, demo),
      mail: smtpMailer(config),
      async close() {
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
