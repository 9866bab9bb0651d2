// Asks a model about each finding of a project, and sends back its verdict as a suggestion.
// Usage: node suggest-verdicts.js SITE PROJECT COMMAND...   with a model's token in VETBOARD_TOKEN.
// COMMAND is any program that reads a prompt on standard input, and prints the model's answer.
import { execFileSync } from "node:child_process";

const [site, project, command, ...args] = process.argv.slice(2);

async function api(path, options) {
  const headers = { authorization: `Bearer ${process.env.VETBOARD_TOKEN}` };
  const response = await fetch(new URL(`/api/v1/${path}`, site), { headers, ...options });
  if (response.status === 429) {
    await new Promise((resolve) => setTimeout(resolve, 1000 * response.headers.get("retry-after")));
    return api(path, options);
  }
  if (!response.ok) throw new Error(`${path}: ${(await response.json()).error.message}`);
  return response.status === 204 ? null : response;
}

/** The code around the flagged line, and the definition of each function that the line calls. */
async function codeOf({ id, path, flaggedLine, snippet }) {
  const linesOf = async (path) =>
    (await (await api(`findings/${id}/source?${new URLSearchParams({ path })}`)).text()).split("\n");
  const quote = (path, lines, from) =>
    `${path}, from line ${from}:\n${lines.slice(from - 1, from + 39).join("\n")}`;
  const lines = path && flaggedLine && (await linesOf(path).catch(() => null));
  if (!lines) return [snippet];
  const parts = new Set([quote(path, lines, Math.max(1, flaggedLine - 20))]);
  for (const call of lines[flaggedLine - 1]?.matchAll(/\w+(?=\()/g) ?? []) {
    const found = await api(`findings/${id}/definitions?line=${flaggedLine}&column=${call.index + 1}`);
    const [best] = (await found.json()).items;
    if (best) parts.add(quote(best.path, await linesOf(best.path), best.line));
  }
  return [...parts];
}

for (;;) {
  const finding = await (await api(`projects/${project}/next?measured=true`))?.json();
  if (!finding) break;
  const { id, tool, kind, message, flaggedLine, revision } = finding;
  const { verdicts, guidelines } = await (await api(`findings/${id}/question`)).json();
  const prompt = [
    `${tool} (${kind}) says of line ${flaggedLine}: ${message}`,
    ...(await codeOf(finding)),
    ...guidelines.map(({ markdown }) => markdown),
    ...Object.entries(verdicts).map(([verdict, { meaning }]) => `The verdict "${verdict}" means: ${meaning}`),
    'Answer only with JSON: {"verdict": "…", "confidence": 0 to 1, "reason": "one sentence"}',
  ].join("\n\n");
  const answer = execFileSync(command, args, { input: prompt, encoding: "utf8" });
  const { verdict, confidence, reason } = JSON.parse(
    answer.slice(answer.indexOf("{"), answer.lastIndexOf("}") + 1),
  );
  await api(`findings/${id}/vote`, {
    method: "PUT",
    body: JSON.stringify({ verdict, confidence, reason, revision }),
  });
  console.log(id, verdict);
}
