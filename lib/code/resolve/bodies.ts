import { isCallable } from "@/lib/code/outline";
import { siteAt } from "./evaluate";
import { overrides } from "./inheritance";
import { near } from "./rank";
import type { Entry } from "./source-file";
import { bestFirst, type Match, type Site, type Usage } from "./values";

/** Overloads aside, a prototype says nothing that its body does not. */
export function declares(prototype: Entry, body: Entry): boolean {
  const { isHeader, hasOverloads } = prototype.file.facts;
  if (!prototype.isBodiless || body.isBodiless || prototype.name !== body.name) return false;
  if (!isHeader) return prototype.file === body.file && prototype.owner === body.owner && !hasOverloads;
  const hasSameOwner =
    prototype.owner === body.owner || (prototype.kind === "function" && body.kind === "function");
  return (
    hasSameOwner &&
    (prototype.kind === "type") === (body.kind === "type") &&
    (!isCallable(body.kind) || prototype.details.length === body.details.length || prototype.owner === "")
  );
}

const hasBody = ({ entry }: Match, matches: Match[]) =>
  entry.isBodiless && matches.some((other) => declares(entry, other.entry));

/** Only a prototype has the default arguments, so the body that replaces it ranks at least as high. */
function withoutPrototypes(matches: Match[]): Match[] {
  const prototypes = matches.filter((match) => hasBody(match, matches));
  if (prototypes.length === 0) return matches;
  const lifted = (body: Match) => {
    const scores = prototypes.filter(({ entry }) => declares(entry, body.entry)).map(({ score }) => score);
    return { ...body, score: Math.max(body.score, ...scores) };
  };
  return bestFirst(matches.filter((match) => !prototypes.includes(match)).map(lifted));
}

/** A prototype gives way to its bodies, and an abstract method is joined by the methods that may implement it. */
export async function withBodies(matches: Match[], usage: Usage, site: Site): Promise<Match[]> {
  const [best] = matches;
  if (!best?.entry.isBodiless || hasBody(best, matches)) return withoutPrototypes(matches);

  const { entry: declared, isGuess, score } = best;
  const named = await site.search.named(declared.name, site.file);
  const namesakes = bestFirst(near(named, usage, site)).filter(
    ({ entry }) => !entry.isBodiless && !entry.isLocal,
  );
  const bodies = namesakes.filter(
    ({ entry }) => declares(declared, entry) && (!entry.isPrivate || entry.file === declared.file),
  );
  if (bodies.length > 0)
    return withoutPrototypes([...bodies.map((body) => ({ ...body, isGuess })), ...matches]);

  const fits = await Promise.all(
    namesakes.map(({ entry }) => overrides(entry, declared, siteAt(site.search, entry.file, null))),
  );
  const implementations = namesakes
    .filter((_, index) => fits[index])
    .map(({ entry }) => ({ entry, score, isGuess: true }));
  return implementations.length === 1
    ? [...implementations, ...matches]
    : [best, ...implementations, ...matches];
}
