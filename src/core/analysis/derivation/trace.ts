import type { LogFactor } from "../../factor/log-factor.ts";
import type { Calculation, Division } from "../../inference/textbook/factor-algebra.ts";
import type { IndexedQuery, MethodResult, Recorder } from "../../inference/textbook/solve.ts";

/** The recorded operations of one method on one pruned query. */
export interface Run extends MethodResult {
  readonly calculations: readonly Calculation[];
  /** Keyed by the input factor. */
  readonly divisions: ReadonlyMap<LogFactor, Division>;
}

export class Trace implements Recorder {
  result: { readonly indexedQuery: IndexedQuery; readonly answer: LogFactor } | undefined;
  readonly runs: Run[] = [];
  private readonly calculations: Calculation[] = [];
  private readonly divisions: Division[] = [];

  onCalculation(calculation: Calculation): void {
    this.calculations.push(calculation);
  }

  onDivision(division: Division): void {
    this.divisions.push(division);
  }

  onResult(result: MethodResult): void {
    const divisions = new Map(this.divisions.splice(0).map((division) => [division.input, division]));
    this.runs.push({ ...result, calculations: this.calculations.splice(0), divisions });
  }

  onAnswer(indexedQuery: IndexedQuery, answer: LogFactor): void {
    this.result = { indexedQuery, answer };
  }
}

/** The division that produced the posterior, if any. */
export function getLastDivision({ divisions, posterior }: Run): Division | undefined {
  return [...divisions.values()].find(({ output }) => output === posterior);
}
