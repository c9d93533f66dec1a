import { count } from "@/lib/domain/words";
import { READ_AS_UTC } from "./dates";
import type { ReadOrder, Skip } from "./entry";
import { MAX_LISTED_UNREAD } from "./limits";
import type { Question } from "./options";

/** The first row that raised each. */
export type Questions = Partial<Record<Question, Skip>>;

/** What a whole file left unread or in doubt, gathered batch by batch. */
export class Findings {
  readonly questions: Questions = {};
  /** Unread, and like money or a date: each with an example. */
  readonly unsure = new Map<string, string>();
  doubtful = 0;
  firstDoubt?: { order_id: string; text: string };
  private readonly names: Set<string>;

  constructor(
    unread: string[],
    private readonly guessedEncoding?: string,
  ) {
    this.names = new Set(unread.slice(0, MAX_LISTED_UNREAD));
  }

  add(orders: ReadOrder[]): void {
    for (const { order, notes } of orders) {
      for (const name of notes.unread)
        if (this.names.size < MAX_LISTED_UNREAD) this.names.add(name);
      for (const [name, example] of notes.unsure)
        if (this.unsure.size < MAX_LISTED_UNREAD && !this.unsure.has(name))
          this.unsure.set(name, example);
      for (const question of notes.questions) this.ask(question);
      const [doubt] = notes.doubts.values();
      if (!doubt) continue;
      this.doubtful += 1;
      this.firstDoubt ??= { order_id: order.id, text: doubt.text };
    }
  }

  ask(skip: Skip): void {
    if (skip.option && skip.option !== "change_owners") this.questions[skip.option] ??= skip;
  }

  unread(): string[] {
    return [...this.names];
  }

  warnings(): string[] {
    const { questions, unsure, guessedEncoding, doubtful, firstDoubt } = this;
    return [
      ...Object.values(questions).map(({ option, row, message }) =>
        option === "time_zone" ? READ_AS_UTC : `Row ${row}, ${message}`,
      ),
      ...[...unsure].map(
        ([name, example]) =>
          `"${name}" was not read, and could be money or a date ("${example}"). Say what it holds with mapping=, or that it does not matter with ignore=${JSON.stringify([name])}.`,
      ),
      ...(firstDoubt
        ? [
            `Staff will be asked to check refunds on ${count(doubtful, "order")}. The first is ${firstDoubt.order_id}: ${firstDoubt.text}`,
          ]
        : []),
      ...(guessedEncoding
        ? [
            `The text was read as ${guessedEncoding}. If names look wrong, save the file as UTF-8, or import again with encoding=windows-1250 or your own.`,
          ]
        : []),
    ];
  }
}
