import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ImapFlow } from "imapflow";
import { loopbackCertificate } from "./certificate";
import { freePort } from "./loopback";

const PROGRAM = "/usr/sbin/dovecot";
const PASSWORD = "p@ss:word/1";
const FOLDER = "Support";

/** In CI a missing server fails the test, rather than skipping it. */
export const hasDovecot = existsSync(PROGRAM) || Boolean(process.env.CI);

export interface TestMailbox {
  /** With TLS from the start, and with STARTTLS. */
  url: string;
  startTlsUrl: string;
  add(raw: string | Buffer, arrivedAt?: Date): Promise<void>;
  /** As after a move to another server: a new UIDVALIDITY, new uids, and all just arrived. */
  rebuild(mails: (string | Buffer)[]): Promise<void>;
  unseen(): Promise<number>;
}

export interface Dovecot {
  /** An empty folder of a new user's. */
  newMailbox(): Promise<TestMailbox>;
  start(): Promise<void>;
  stop(): Promise<void>;
  destroy(): Promise<void>;
}

function configuration(folder: string, plainPort: number, tlsPort: number): string {
  const { uid, username } = userInfo();
  const group = String(execFileSync("id", ["-gn"])).trim();
  // Dovecot will not read mail as root, and nobody else can take on its own users.
  const owner = uid === 0 ? "uid=nobody gid=nogroup" : `uid=${username} gid=${group}`;
  const ownUsers = `default_login_user = ${username}
    default_internal_user = ${username}
    default_internal_group = ${group}`;
  return `
    base_dir = ${folder}/run
    state_dir = ${folder}/state
    log_path = ${folder}/log
    listen = 127.0.0.1
    protocols = imap
    ssl_cert = <${folder}/cert.pem
    ssl_key = <${folder}/key.pem
    auth_failure_delay = 0
    first_valid_uid = 1
    mail_location = maildir:~/mail
    mail_fsync = never
    ${uid === 0 ? "" : ownUsers}
    passdb {
      driver = static
      args = password=${PASSWORD}
    }
    userdb {
      driver = static
      args = ${owner} home=${folder}/%n
    }
    service anvil {
      chroot =
      unix_listener anvil-auth-penalty {
        mode = 0
      }
    }
    service imap-login {
      chroot =
      inet_listener imap {
        port = ${plainPort}
      }
      inet_listener imaps {
        port = ${tlsPort}
      }
    }
  `;
}

/** Dovecot 2.3 on loopback, with a configuration and a folder of its own. */
export async function startDovecot(): Promise<Dovecot> {
  const folder = mkdtempSync(join(tmpdir(), "refund-desk-imap-"));
  chmodSync(folder, 0o777);
  const { key, cert, query } = loopbackCertificate();
  const [plainPort, port] = [await freePort(), await freePort()];
  writeFileSync(join(folder, "key.pem"), key);
  writeFileSync(join(folder, "cert.pem"), cert);
  writeFileSync(join(folder, "conf"), configuration(folder, plainPort, port));
  const as = async <T>(user: string, work: (client: ImapFlow) => Promise<T>): Promise<T> => {
    const auth = { user, pass: PASSWORD };
    const client = new ImapFlow({
      host: "127.0.0.1",
      port,
      secure: true,
      tls: { ca: cert },
      auth,
      logger: false,
    });
    client.on("error", () => {});
    await client.connect();
    return work(client).finally(() => client.logout());
  };
  let child: ChildProcess | undefined;
  let users = 0;
  const dovecot: Dovecot = {
    async start() {
      // In a group of its own, so that its sessions end with it.
      child = spawn(PROGRAM, ["-F", "-c", join(folder, "conf")], {
        stdio: "inherit",
        detached: true,
      });
      await once(child, "spawn");
      while (!(await as("probe", async () => true).catch(() => false))) {
        if (child.exitCode !== null) throw new Error("Dovecot did not start.");
        await sleep(100);
      }
    },
    async stop() {
      if (!child?.pid) return;
      process.kill(-child.pid, "SIGKILL");
      await once(child, "exit");
      child = undefined;
    },
    async destroy() {
      await dovecot.stop();
      rmSync(folder, { recursive: true, force: true });
    },
    async newMailbox() {
      const user = `help${++users}@example.com`;
      await as(user, (client) => client.mailboxCreate(FOLDER));
      const login = `${encodeURIComponent(user)}:${encodeURIComponent(PASSWORD)}@127.0.0.1`;
      return {
        url: `imaps://${login}:${port}/${FOLDER}${query}`,
        startTlsUrl: `imap://${login}:${plainPort}/${FOLDER}${query}`,
        async add(raw, arrivedAt) {
          await as(user, (client) => client.append(FOLDER, raw, [], arrivedAt));
        },
        rebuild: (mails) =>
          as(user, async (client) => {
            await client.mailboxDelete(FOLDER);
            await client.mailboxCreate(FOLDER);
            for (const raw of mails) await client.append(FOLDER, raw);
          }),
        unseen: () =>
          as(user, async (client) => {
            await client.mailboxOpen(FOLDER, { readOnly: true });
            return ((await client.search({ seen: false })) || []).length;
          }),
      };
    },
  };
  await dovecot.start();
  return dovecot;
}
