interface Named {
  /** Keys of the settings, joined by dots. */
  path: string;
  label: string;
  hint?: string;
}

/**
 * An empty `number`, `decimal` or `text` restores the default. `empty` says what that means where
 * there is none.
 */
export type FieldSpec = Named &
  (
    | { kind: "number" | "decimal" | "text"; empty?: string }
    | { kind: "switch" }
    | { kind: "lines" }
    | { kind: "origins" }
    | { kind: "list" }
    | { kind: "choice"; options: Record<string, string> }
    | { kind: "amounts" | "parameters"; empty: string }
  );

export interface FieldGroup {
  title: string;
  description?: string;
  fields: FieldSpec[];
  /** Closed until it is opened, or holds an error. */
  folded?: boolean;
  /** A button that fills in several fields. */
  shortcut?: { label: string; drafts: Record<string, string> };
}
