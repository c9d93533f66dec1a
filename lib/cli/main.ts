import { readFileSync } from "node:fs";
import { Command, Option } from "commander";
import { packagePath } from "@/lib/db/package-path";
import { SetupError } from "@/lib/domain/setup-error";

const { description, version } = JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as { description: string; version: string };

const program = new Command("refund-desk")
  .description(description)
  .version(version)
  .showHelpAfterError("Run `refund-desk --help` for the commands.")
  .addHelpText(
    "after",
    `\nEvery command reads the environment: PORT, DATA_DIR, DATABASE_URL and the rest.\nSee ${packagePath("docs/operations.md")}`,
  );

program
  .command("start")
  .description("serve the console, the chat and the API")
  .addOption(new Option("--dev", "reload pages as their source changes").hideHelp())
  .action(async ({ dev = false }: { dev?: boolean }) => (await import("./start")).start({ dev }));

program
  .command("backup")
  .description("write all of the desk's data to one file, also while it runs")
  .argument("[file]", "a new file; by default one named by the time, in this folder")
  .action(async (file?: string) => (await import("./backup")).backup(file));

program
  .command("restore")
  .description("load a backup into an empty DATA_DIR or DATABASE_URL, with payouts paused")
  .argument("<file>", "made by `backup`")
  .option("--replace", "destroy the desk that is already there")
  .action(async (file: string, options: { replace?: boolean }) => (await import("./restore")).restore(file, options));

program
  .command("recover")
  .description("print a one-time password link for an admin who is locked out")
  .argument("<email>", "the admin's address")
  .action(async (email: string) => (await import("./recover")).recover(email));

program
  .command("doctor")
  .description("check the environment, the database, and the model, mail, Stripe and sign-on where set")
  .action(async () => (await import("./doctor")).doctor());

program
  .command("import")
  .description("store the orders of a Shopify export, another CSV, JSON or JSON Lines")
  .argument("<file>")
  .option("--date-order <dmy|mdy>", "whether 03/04 is day first or month first")
  .option("--time-zone <zone>", "the zone of times with no offset, such as Europe/London")
  .option("--decimal-mark <point|comma>", "the mark before the decimals")
  .option("--currency <code>", "for orders that name none")
  .option("--status <status>", "for orders that have none")
  .option("--encoding <name>", "for a file that is neither Unicode nor Windows-1252")
  .option("--mapping <json>", 'the header of each field\'s column, such as {"id":"Ref"}')
  .action(async (file: string, flags: Record<string, string>) => (await import("./import")).importFile(file, flags));

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exit(1);
}
