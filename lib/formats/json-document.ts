import { JSONParser, TokenType } from "@streamparser/json";
import { groupBy } from "@/lib/collections";
import { messageOf } from "@/lib/errors";
import { type FileEntry, failed } from "./entries";
import { jsonEntries } from "./json-record";
import type { Keep } from "./kept";

const MAX_DEPTH = 64;

/** Reads the objects in JSON that is not line by line: one array, several in a row, nested ones, or none. */
export async function* readJsonDocument(
  name: string,
  chunks: AsyncIterable<Uint8Array>,
  keep: Keep,
): AsyncGenerator<FileEntry> {
  const parser = new JSONParser({ separator: "" });
  const ready: unknown[] = [];
  const results: { value: unknown; list: unknown[] }[] = [];
  let depth = 0;
  let objectDepth = 0;
  let items = 0;

  parser.onToken = ({ token }) => {
    if (token === TokenType.LEFT_BRACE) objectDepth++;
    if (token === TokenType.RIGHT_BRACE) objectDepth--;
    if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) depth++;
    if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) depth--;
    if (depth > MAX_DEPTH) throw new Error(`it is nested more than ${MAX_DEPTH} deep`);
  };
  parser.onValue = ({ value, parent, stack }) => {
    const isResult = objectDepth === 2 && stack.at(-1)?.key === "results" && stack.at(-3)?.key === "runs";
    if (isResult && Array.isArray(parent)) results.push({ value: parent.pop(), list: parent });
    if (objectDepth > 0) return;
    if (!Array.isArray(value)) ready.push(value);
    // Forget what has been handed over, so that memory does not grow with the file.
    if (Array.isArray(parent)) parent.length = 0;
  };

  const attempt = (step: () => void): string | null => {
    try {
      step();
      return null;
    } catch (error) {
      return messageOf(error);
    }
  };
  for await (const chunk of chunks) {
    const problem = attempt(() => parser.write(chunk));
    for (const [list, batch] of groupBy(results.splice(0), ({ list }) => list)) {
      // A result that the chunk has only begun is in the list already, and must stay last.
      const end = list.findLastIndex((item) => typeof item === "function") + 1;
      list.splice(end, 0, keep(batch.map(({ value }) => value)));
    }
    for (const value of ready.splice(0)) yield* jsonEntries(value, `${name}, item ${++items}`);
    if (problem) return yield failed(`${name}, item ${items + 1}`, `It is not valid JSON: ${problem}.`);
  }
  if (depth > 0 || attempt(() => parser.isEnded || parser.end())) {
    yield failed(`${name}, item ${items + 1}`, "The file is truncated: it ends before its JSON does.");
  }
}
