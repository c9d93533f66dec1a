import { type Over, runSeeds } from "./run-seeds";

for await (const outcome of runSeeds(
  JSON.parse(process.argv[3] ?? "[]"),
  process.env.TEST_DATABASE_URL,
  process.argv[2] as Over,
))
  console.log(JSON.stringify(outcome));
