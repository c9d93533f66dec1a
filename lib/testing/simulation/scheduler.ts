import { setImmediate as nextTick } from "node:timers/promises";
import type { Db } from "@/lib/db/types";
import type { Random } from "./random";

/** Waits to be chosen, then does `work` while every other task stands still. */
export type Step = <T>(name: string, work: () => T | PromiseLike<T>) => Promise<T>;

interface Waiting {
  /** Null for a request already on the network, which outlives its sender. */
  task: string | null;
  name: string;
  run(): Promise<void>;
}

/** Runs concurrent tasks one step at a time, in an order that only the seed decides. */
export class Scheduler {
  readonly faults: unknown[] = [];
  private waiting: Waiting[] = [];
  private readonly live = new Set<string>();
  private readonly dead = new Set<string>();
  private started = 0;

  constructor(
    private readonly random: Random,
    private readonly note: (line: string) => void,
  ) {}

  stepOf(task: string | null): Step {
    return (name, work) =>
      new Promise((resolve, reject) => {
        if (task === null || !this.dead.has(task))
          this.waiting.push({
            task,
            name,
            run: () => (async () => work())().then(resolve, reject),
          });
      });
  }

  start(name: string, work: (step: Step) => Promise<unknown>): void {
    const task = `${name}#${++this.started}`;
    this.live.add(task);
    work(this.stepOf(task))
      .catch((fault) => this.faults.push(fault))
      .finally(() => this.live.delete(task));
  }

  /**
   * Ends a task between two steps, as a power cut would: nothing more of it runs, not even a
   * `finally`.
   */
  kill(): boolean {
    const task = this.random.pick([...this.live]);
    if (!task) return false;
    this.note(`${task} dies`);
    this.live.delete(task);
    this.dead.add(task);
    this.waiting = this.waiting.filter((step) => step.task !== task);
    return true;
  }

  /** Runs up to `steps` steps, or until every task has ended. */
  async run(steps = Infinity): Promise<void> {
    for (let taken = 0; ; taken++) {
      await nextTick();
      const next = taken < steps && this.random.pick(this.waiting);
      if (!next) return;
      this.waiting.splice(this.waiting.indexOf(next), 1);
      this.note(`${next.task ?? "network"}: ${next.name}`);
      await next.run();
    }
  }
}

/**
 * The real client, with each transaction and each statement outside one as a step. To die inside a
 * transaction is to die before it.
 */
export function steppedDb<Target extends object = Db>(
  target: Target,
  step: Step,
  path = "",
): Target {
  return new Proxy(target, {
    get(_, key) {
      const member = Reflect.get(target, key);
      const name = `${path}${String(key)}`;
      if (typeof member !== "function") return steppedDb(member as object, step, `${name}.`);
      return (...args: unknown[]) => step(name, () => member.apply(target, args));
    },
  });
}
