import { readFileSync } from "node:fs";
import { Command, Option } from "commander";
import { packagePath } from "@/lib/db/package-path";
import { SetupError } from "@/lib/domain/setup-error";
import { EXIT_CODES } from "@/lib/evals/exit-codes";
import type { EvalFlags } from "./eval";

const { description, version } = JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as {
  description: string;
  version: string;
};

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
  .action(async (file: string, options: { replace?: boolean }) =>
    (await import("./restore")).restore(file, options),
  );

program
  .command("recover")
  .description("print a one-time password link for an admin who is locked out")
  .argument("<email>", "the admin's address")
  .action(async (email: string) => (await import("./recover")).recover(email));

program
  .command("doctor")
  .description(
    "check the environment, the database, and the model, mail, Shopify, Stripe and sign-on where set",
  )
  .action(async () => (await import("./doctor")).doctor());

program
  .command("import")
  .description(
    "store the orders of a Shopify or Stripe export, a CSV, a workbook, JSON or JSON Lines",
  )
  .argument("<file>")
  .option("--date-order <dmy|mdy>", "whether 03/04 is day first or month first")
  .option("--time-zone <zone>", "the zone of times with no offset, such as Europe/London")
  .option("--decimal-mark <point|comma>", "the mark before the decimals")
  .option("--currency <code>", "for orders that name none")
  .option("--status <status>", "for orders that have none")
  .option("--encoding <name>", "for a file whose encoding is told wrongly")
  .option("--pending <paid|unpaid>", 'whether orders whose status is only "Pending" were paid')
  .option("--total-per <row|order>", "whose total it is, where an order's rows are alike")
  .option("--refunded-per <row|order>", "whose refund it is, where an order's rows repeat it")
  .option("--ignore <json>", 'unread columns that do not matter, such as ["Cost"]')
  .option("--change-owners", "let the file give an order to another customer")
  .option("--accept-older", "store orders that only look older than the desk's")
  .option("--mapping <json>", 'the header of each field\'s column, such as {"id":"Ref"}')
  .action(async (file: string, flags: Record<string, string>) =>
    (await import("./import")).importFile(file, flags),
  );

program
  .command("eval")
  .description(
    "run scenarios against the model in OPENAI_MODEL, in a throwaway database, and judge the rows",
  )
  .argument("[paths...]", "scenario files or folders; by default, those that come with the desk")
  .option("--mode <auto|agent|workflow>", "by default the one in --settings, or auto")
  .option("--k <number>", "how many times to run each scenario", "1")
  .option("--max-cost <amount>", "the most to spend on all of the runs together", "1.00")
  .option("--input-price <amount>", "for a million input tokens; 0 means free")
  .option("--cached-input-price <amount>", "for a million cached ones; by default the input price")
  .option("--output-price <amount>", "for a million output tokens")
  .option(
    "--settings <file>",
    "rules, limits and prices to try, as GET /api/v1/settings gives them; or that JSON itself",
  )
  .option("--out <file>", "write the result, which the console's Evals page can compare")
  .option(
    "--upload <address>",
    "store the result on that desk, with a manager's token in DESK_API_TOKEN",
  )
  .addHelpText(
    "after",
    "\nExits with 0 if all passed, 1 for a failure, 2 for bad input, and 3 for an outage.",
  )
  .exitOverride(({ exitCode }) => process.exit(exitCode && EXIT_CODES.bad_input))
  .action(async (paths: string[], flags: EvalFlags) => {
    const { evaluate } = await import("./eval");
    const reason = await evaluate(paths, flags, process.env).catch((error: unknown) => {
      if (!(error instanceof SetupError)) throw error;
      console.error(error.message);
      return "bad_input" as const;
    });
    process.exitCode = EXIT_CODES[reason];
  });

try {
  await program.parseAsync();
} catch (error) {
  // Not thrown on: Next swallows uncaught errors, and would leave a failed start holding the port.
  console.error(error instanceof SetupError ? error.message : error);
  process.exit(1);
}
