import { recoverAdmin } from "@/lib/access/staff/recover-admin";
import { readConfig } from "@/lib/desk/config";
import type { Config } from "@/lib/domain/config";
import { SetupError } from "@/lib/domain/setup-error";
import { openDesk } from "@/lib/operations/open-desk";
import { askRunningDesk } from "@/lib/web/server/control";
import { requireDesk } from "./existing-desk";

async function linkFor(config: Config, email: string): Promise<string> {
  const found = await requireDesk(config);
  if (found === "running")
    return (await askRunningDesk(config, `/recover?email=${encodeURIComponent(email)}`)).text();
  const desk = await openDesk(config, { connection: found });
  const link = await recoverAdmin(desk, email).finally(desk.close);
  if (!link.ok) throw new SetupError(link.message);
  return link.value;
}

export async function recover(email: string): Promise<void> {
  const link = await linkFor(readConfig(process.env), email);
  console.log(
    `With the desk running, open this link within an hour to choose a new password:\n${link}`,
  );
}
