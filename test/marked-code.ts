import { memoryCodeBase } from "@/lib/code/code-base";

/**
 * Reads code in which a label follows a name. `«a»` marks a definition, `‹a›` a name that means it, and `‹›` a name
 * from outside the code. `rewrite` changes how each file is saved.
 */
export function markedCode(marked, rewrite = (text) => text) {
  const files = new Map();
  const definitions = [];
  const names = [];
  for (const [path, source] of Object.entries(marked)) {
    const lines = rewrite(source)
      .split("\n")
      .map((original, index) => {
        let line = original;
        for (let mark = /[«‹](.*?)[»›]/.exec(line); mark; mark = /[«‹](.*?)[»›]/.exec(line)) {
          const place = { path, line: index + 1, column: mark.index, label: mark[1] };
          (mark[0].startsWith("«") ? definitions : names).push(place);
          line = line.replace(mark[0], "");
        }
        return line;
      });
    files.set(path, lines.join("\n"));
  }
  /** The label of a definition that the engine gave. A mark's column is that of its name's last letter. */
  const labelOf = ({ path, line, column, name }) =>
    definitions.find(
      (mark) => mark.path === path && mark.line === line && mark.column === column + name.length - 1,
    )?.label ?? `${path}:${line} ${name}`;
  return { files, base: memoryCodeBase(files), definitions, names, labelOf };
}
