const MOST_STATEMENTS = 400;
const MOST_ARGUMENTS = 40;
const LONGEST_ARGUMENT = 8000;

/**
 * Names statements so that each connection plans them once: for most of ours, planning takes longer
 * than running. An empty name plans afresh. Bulk statements get that, because a plan made for a
 * small table must not outlive an import's first batch.
 */
export function statementNamer(): (query: { sql: string; args: unknown[] }) => string {
  const names = new Map<string, string>();
  return ({ sql, args }) => {
    if (
      args.length > MOST_ARGUMENTS ||
      args.some((value) => typeof value === "string" && value.length > LONGEST_ARGUMENT)
    )
      return "";
    if (!names.has(sql) && names.size < MOST_STATEMENTS) names.set(sql, `desk_${names.size}`);
    return names.get(sql) ?? "";
  };
}
