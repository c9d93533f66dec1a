import { runSeeds } from "./run-seeds";

for await (const outcome of runSeeds(JSON.parse(process.argv[2] ?? "[]"))) console.log(JSON.stringify(outcome));
