import type { ReactNode } from "react";

/** Environment variables to set, one a line. */
export function Variables({ lines }: { lines: string[] }): ReactNode {
  return (
    <pre className="whitespace-pre-wrap break-all rounded-md bg-sunken px-3 py-2 font-mono text-xs">
      {lines.join("\n")}
    </pre>
  );
}

export function ModelVariables(): ReactNode {
  return (
    <>
      <p>
        Set these where the desk runs, and restart it. Any Chat Completions server works; one of
        your own may need no key.
      </p>
      <Variables
        lines={[
          "OPENAI_BASE_URL=https://api.openai.com/v1",
          "OPENAI_API_KEY=your-key",
          "OPENAI_MODEL=the-model-name",
        ]}
      />
    </>
  );
}
