import type { Trace } from "@/lib/go/flow/reference";
import { traceVariable } from "@/lib/go/flow/trace";
import { hasPerIterationVariables } from "@/lib/go/go-mod";
import { type Binding, contains } from "@/lib/go/syntax/node";
import { type Judgement, mitigated } from "./judgement";
import type { Loop } from "./loop";
import { readVariable } from "./read-variable";

export type VariableReading = { loop: Loop; variable: Binding; trace: Trace; judgement: Judgement };

/** Traces and judges each variable of a loop. */
export function readLoop(loop: Loop, goVersion: string | null): VariableReading[] {
  return loop.variables.map((variable) => {
    const trace = traceVariable({ variable, form: "storage", region: loop.node });
    const isPerIteration = hasPerIterationVariables(goVersion) && contains(loop.node, variable.declaration);
    const judgement = isPerIteration
      ? mitigated(
          loop.node,
          `This file is compiled as Go ${goVersion}, in which each iteration has its own ${variable.name}.`,
        )
      : readVariable(loop, variable, trace);
    return { loop, variable, trace, judgement };
  });
}
