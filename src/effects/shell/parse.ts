// unbash, with a bound on its work. Version 6 rescans at each level of nesting, so 4 KB of `$(` takes seconds, while a
// 64 KB here-document is cheap. Only a parser can tell those apart, so its reads of the source are counted.
import { type ParsedScript, parse } from 'unbash';

/** Thrown wherever a command is not plainly understood. */
export class UnsureError extends Error {}

/** The work that one command may cost, in characters read. The scripts inside it share the budget. */
export class Budget {
  #left = 200_000;

  spend(amount: number): void {
    this.#left -= amount;
    if (this.#left < 0) throw new UnsureError();
  }
}

/** The parser takes a slice for each token, and building the token costs about as much as this many reads. */
const COST_OF_TOKEN = 30;

class MeteredSource extends String {
  readonly #text: string;
  readonly #budget: Budget;

  constructor(text: string, budget: Budget) {
    super(text);
    this.#text = text;
    this.#budget = budget;
  }

  override charCodeAt(index: number): number {
    this.#budget.spend(1);
    return this.#text.charCodeAt(index);
  }

  override slice(start?: number, end?: number): string {
    const slice = this.#text.slice(start, end);
    this.#budget.spend(COST_OF_TOKEN + slice.length / 4);
    return slice;
  }
}

/** The tree is lazy: reading it spends the budget too. */
export function parseScript(source: string, budget: Budget): ParsedScript {
  // Pending here-documents cost quadratic time, with few reads.
  const hereDocuments = source.split('<<', 1000).length - 1;
  budget.spend(COST_OF_TOKEN + source.length / 4 + hereDocuments ** 2 / 4);
  return parse(new MeteredSource(source, budget) as unknown as string);
}
