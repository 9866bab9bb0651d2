import fs from "node:fs";
import path from "node:path";
import { scratchFolder } from "./processes";

const RULES = 40;
const RESULTS_A_FILE = 25;
const FLOW_STEPS = 4;

function locationAt(uri: string, startLine: number, text: string) {
  const region = {
    startLine,
    startColumn: 5,
    endLine: startLine,
    endColumn: 5 + text.length,
    snippet: { text },
  };
  return { physicalLocation: { artifactLocation: { uri }, region } };
}

/** About 1.7 KB, with its own code and a flow, as a taint analyzer writes it. */
function resultAt(index: number) {
  const file = Math.floor(index / RESULTS_A_FILE);
  const uri = `src/service_${file % 100}/handlers_${file}.py`;
  const line = 10 + 20 * (index % RESULTS_A_FILE);
  const steps = Array.from({ length: FLOW_STEPS }, (_, step) => ({
    location: {
      ...locationAt(
        uri,
        line - FLOW_STEPS + step,
        `value_${index}_${step + 1} = convert(value_${index}_${step})`,
      ),
      message: { text: `The value passes through step ${step + 1}.` },
    },
  }));
  return {
    ruleId: `rule-${index % RULES}`,
    level: "warning",
    message: { text: `A value from request ${index} reaches a query without being escaped.` },
    locations: [
      locationAt(uri, line, `cursor.execute("SELECT * FROM orders_${index} WHERE id = " + value_${index})`),
    ],
    codeFlows: [{ threadFlows: [{ locations: steps }] }],
  };
}

/** Writes a SARIF log of about that size, on one line. */
export function writeLog(mebibytes: number): { file: string; results: number } {
  const file = path.join(scratchFolder(), "results.sarif");
  const rules = Array.from({ length: RULES }, (_, index) => ({
    id: `rule-${index}`,
    fullDescription: {
      text: "Text from a request is used to build a query. Pass it as a parameter instead.",
    },
  }));
  const output = fs.openSync(file, "w");
  const tool = JSON.stringify({ driver: { name: "Analyzer", rules } });
  let bytes = fs.writeSync(output, `{"version":"2.1.0","runs":[{"tool":${tool},"results":[`);
  let results = 0;
  for (; bytes < mebibytes * 2 ** 20; results++)
    bytes += fs.writeSync(output, `${results === 0 ? "" : ","}${JSON.stringify(resultAt(results))}`);
  fs.writeSync(output, "]}]}");
  fs.closeSync(output);
  return { file, results };
}
