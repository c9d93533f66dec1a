import { Command } from "commander";
import { SetupError } from "@/lib/domain/setup-error";

const program = new Command("refund-desk").description("A console that puts a language model in front of refunds without trusting it.");

program
  .command("start")
  .description("serve the console, the chat and the API")
  .option("--dev", "reload pages as their source changes")
  .action(async ({ dev = false }: { dev?: boolean }) => (await import("./start")).start({ dev }));

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exit(1);
}
