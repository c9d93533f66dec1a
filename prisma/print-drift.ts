import { schemaDrift } from "./schema-drift";

process.stdout.write(await schemaDrift());
