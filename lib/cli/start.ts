import { createLink } from "@/lib/auth/links";
import { fillDemo } from "@/lib/demo/fill-demo";
import { readConfig } from "@/lib/desk/config";
import { shareDesk } from "@/lib/desk/current";
import type { Desk } from "@/lib/desk/desk";
import { openDesk } from "@/lib/desk/open-desk";
import { startWorkers } from "@/lib/jobs/workers";
import { listen } from "@/lib/server/listen";
import { preparePages } from "@/lib/server/pages";

async function printSetUpLink(desk: Desk): Promise<void> {
  const { ADMIN_EMAIL: email } = desk.config;
  const admin = email && (await desk.db.staff.findFirst({ where: { email, passwordHash: null, disabled: false } }));
  if (admin)
    console.log(`Choose the admin's password with this one-time link: ${await createLink(desk, desk.db, "staff_password", admin.id)}`);
}

export async function start({ dev }: { dev: boolean }): Promise<void> {
  const config = readConfig(process.env);
  // The port comes first, so that a start which cannot serve touches no data.
  const server = await listen(config);
  const [desk, pages] = await Promise.all([openDesk(config), preparePages(config, { dev, server: server.http })]);
  shareDesk(desk);
  if (desk.demo) await fillDemo(desk);
  const stopWorkers = startWorkers(desk);
  server.serve(pages);
  console.log(`Refund Desk${desk.demo ? " (demo)" : ""} is ready at ${config.PUBLIC_URL}`);
  await printSetUpLink(desk);

  const stop = async (): Promise<void> => {
    await server.close();
    await stopWorkers();
    await desk.close();
    process.exit(0);
  };
  process.once("SIGINT", stop).once("SIGTERM", stop);
}
