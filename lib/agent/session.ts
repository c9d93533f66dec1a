import type { Desk } from "@/lib/desk/desk";
import type { ChatMessage } from "@/lib/providers/model/model";
import type { LiveRun } from "@/lib/runs/live-run";
import type { Scope } from "./reading/ask";
import type { Tool } from "./tools/define-tool";

/** A run, with what the loop needs beside its journal. */
export interface Session {
  desk: Desk;
  run: LiveRun;
  /** The customer's message that this run answers. */
  words: string;
  /** What was said before it, bounded. */
  history: ChatMessage[];
  /** What the first call reads the message against. Null when the agent starts at once. */
  scope: Scope | null;
  /** Those that the shop has switched on. */
  tools: Tool[];
  /** Fires when the run's lease is lost. */
  lost: AbortSignal;
  /** The last prompt that this process sent and had counted. The next reservation builds on it. */
  counted?: { promptBytes: number; tokens: number };
}
