import { runSeeds } from "./run-seeds";

for await (const outcome of runSeeds(
  JSON.parse(process.argv[2] ?? "[]"),
  process.env.TEST_DATABASE_URL,
))
  console.log(JSON.stringify(outcome));
