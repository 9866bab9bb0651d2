import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { scanFolder } from "@/lib/checkout/scan/scan-folder";
import { listFiles, readSource } from "@/lib/checkout/scan/source-tree";
import { groupBy } from "@/lib/collections";
import { snippetLines } from "@/lib/finding/alert";
import { type Pattern, parseLines, type Recorded } from "@/lib/go/measure/analyse-samples";
import { scanStatements } from "@/lib/go/measure/scan-texts";

type Outcome = Recorded & { file: string | null; isReported: boolean };

const readLines = <Row>(file: string): Row[] => parseLines(readFileSync(file, "utf8"));

export async function printPatterns(corpus: string): Promise<void> {
  const patterns = readLines<Pattern>(path.join(corpus, "patterns.jsonl"));
  const rows = [];
  for (const [verdict, group] of groupBy(patterns, (pattern) => pattern.verdict)) {
    const scans = await Promise.all(group.map(({ code }) => scanStatements(code)));
    rows.push({
      verdict,
      patterns: group.length,
      reported: scans.filter(({ findings }) => findings.length > 0).length,
    });
  }
  console.table(rows);
}

/** A loop counts as reported if any of its variables is. */
async function scanPackage(root: string, loops: Recorded[]): Promise<Outcome[]> {
  const { findings, scannedFiles, failed } = await scanFolder(root, {
    includeVendored: true,
    includeGenerated: true,
  });
  console.error(
    `${path.basename(root)}: ${scannedFiles} files, ${findings.length} findings, ${failed.length} failed`,
  );
  const tree = { root, start: "." };
  const { files } = listFiles(tree);
  return loops.map((loop) => {
    // The corpus gives paths from the module's top, which a binary package puts several folders down.
    const holdsLoop = (name: string) =>
      `/${name}`.endsWith(`/${loop.path}`) &&
      /\bfor\b/.test(snippetLines(readSource(tree, name))[loop.startLine - 1] ?? "");
    const file = files.filter(holdsLoop).sort((one, other) => one.length - other.length)[0] ?? null;
    // An old report may quote an inner loop, and name a variable of the loop around it.
    const isReported = findings.some(
      ({ path: name, startLine, endLine, variable }) =>
        name === file &&
        (startLine === loop.startLine ||
          (variable === loop.variable &&
            (startLine ?? 0) <= loop.startLine &&
            loop.startLine <= (endLine ?? 0))),
    );
    return { ...loop, file, isReported };
  });
}

/** Compares scans with what the compiler's escape analysis says of the corpus's loops. */
export async function printAgainstCompiler(packages: string, corpus: string): Promise<void> {
  const recorded = readLines<Recorded>(path.join(corpus, "expected.jsonl"));
  const judged = recorded.filter(({ compilerEscapes }) => compilerEscapes !== null);
  const keyOf = (loop: Recorded) =>
    `${loop.compilerEscapes} ${loop.package} ${loop.repo} ${loop.path}:${loop.startLine}`;
  const loops = new Map(judged.map((loop) => [keyOf(loop), loop]));
  const outcomes: Outcome[] = [];
  for (const [name, group] of groupBy(loops.values(), (loop) => loop.package)) {
    const root = path.join(packages, name);
    const absent = group.map((loop) => ({ ...loop, file: null, isReported: false }));
    outcomes.push(...(existsSync(root) ? await scanPackage(root, group) : absent));
  }

  const count = (compilerEscapes: boolean) => {
    const group = outcomes.filter((loop) => loop.compilerEscapes === compilerEscapes);
    const found = group.filter(({ file }) => file !== null);
    const reported = found.filter(({ isReported }) => isReported).length;
    return {
      loops: group.length,
      reported,
      dropped: found.length - reported,
      "not found": group.length - found.length,
    };
  };
  console.table({ "proved harmless": count(false), "not proved": count(true) });
  for (const loop of outcomes.filter(
    ({ file, compilerEscapes, isReported }) => file && compilerEscapes !== isReported,
  )) {
    const note = loop.isReported ? "Reported, though harmless" : "Dropped, though not proved";
    console.log(`${note}: ${loop.package}/${loop.file}:${loop.startLine} ${loop.variable}`);
  }
}
