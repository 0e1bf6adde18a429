import type { Cardinalities, Scope } from "../../factor/factor.ts";
import { computeSumProduct, getVariables, LOG_ZERO, type LogFactor } from "../../factor/log-factor.ts";
import { ZeroProbabilityEvidenceError } from "./errors.ts";

/** Identifies a calculation within its method. `at` and `to` are variables in a polytree, otherwise cluster indices. */
export interface CalculationLabel {
  readonly role: "numerator" | "denominator" | "above" | "through" | "below" | "combine" | "potential" | "message";
  readonly at: number;
  readonly to?: number;
}

/** `output` is the product of `inputs`, summed over `summed`. */
export interface Calculation extends CalculationLabel {
  readonly inputs: readonly LogFactor[];
  readonly summed: Scope;
  readonly output: LogFactor;
}

/** `output` is `input` divided by exp(`logTotal`). */
export interface Division {
  readonly input: LogFactor;
  readonly logTotal: number;
  readonly output: LogFactor;
  /** Whether the total was computed as the sum of `input`. */
  readonly isNormalisation: boolean;
}

export interface OperationObserver {
  onCalculation(calculation: Calculation): void;
  onDivision(division: Division): void;
}

/** The factor operations that the textbook methods are written in. Costing and recording are left to `observers`. */
export class FactorAlgebra {
  constructor(
    readonly cardinalities: Cardinalities,
    private readonly observers: readonly OperationObserver[],
  ) {}

  /** Multiplies `inputs` and sums out every variable that is not in `kept`. */
  sumProduct(inputs: readonly LogFactor[], kept: Scope, { role, at, to }: CalculationLabel): LogFactor {
    const variables = getVariables(inputs).sort((a, b) => a - b);
    const scope = kept.filter((variable) => variables.includes(variable));
    const summed = variables.filter((variable) => !kept.includes(variable));
    const output = computeSumProduct(this.cardinalities, inputs, scope, summed);
    for (const observer of this.observers) observer.onCalculation({ role, at, to, inputs, summed, output });
    return output;
  }

  /** Multiplies `inputs` and sums out `variable`. */
  sumOut(variable: number, inputs: readonly LogFactor[], label: CalculationLabel): LogFactor {
    const others = getVariables(inputs).filter((each) => each !== variable);
    others.sort((a, b) => a - b);
    return this.sumProduct(inputs, others, label);
  }

  /** Divides `input` by `total`, a factor with an empty scope. */
  divide(input: LogFactor, total: LogFactor, isNormalisation = false): LogFactor {
    const [logTotal] = total.values;
    if (logTotal === LOG_ZERO) throw new ZeroProbabilityEvidenceError();
    const output = { scope: input.scope, values: input.values.map((log) => log - logTotal) };
    for (const observer of this.observers) observer.onDivision({ input, logTotal, output, isNormalisation });
    return output;
  }

  normalise(input: LogFactor): LogFactor {
    return this.divide(input, computeSumProduct(this.cardinalities, [input], [], input.scope), true);
  }
}
