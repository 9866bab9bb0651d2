// What calling or indexing a value gives.
import { holdsValue, isCallable, Step } from "@/lib/code/outline";
import { basesOf } from "./inheritance";
import { mainOf } from "./modules";
import { type Defined, guessed, outside, type Site, siteOf, unknown, type Value } from "./values";

const MOST_TRIES = 4;

/** What a variable holds or a function returns. A field that is set in several places may be known from any. */
export async function heldBy({ matches }: Defined, site: Site): Promise<Value> {
  const [best] = matches;
  const peers = matches.filter(({ entry }) => entry.value && entry.owner === best.entry.owner);
  let isForeign = false;
  for (const { entry } of peers.slice(0, MOST_TRIES)) {
    const value = await site.evaluate(entry.value, siteOf(entry, site));
    if (value.is === "unknown") isForeign ||= value.isForeign;
    else if (value.is !== "defined" || !best.isGuess) return value;
    else return { ...value, matches: value.matches.map(guessed) as Defined["matches"] };
  }
  return unknown(best.entry.name, isForeign);
}

export async function applied(step: string, value: Value, site: Site): Promise<Value> {
  if (step === Step.collection) return { is: "collection", element: value };
  if (site.fuel.left-- <= 0) return unknown();
  switch (value.is) {
    case "defined":
      return appliedToDefinition(step, value, site);
    case "result":
      return step === Step.call ? value.value : applied(step, value.value, site);
    case "collection":
      return step === Step.element ? value.element : value;
    case "module":
      return applied(step, (await mainOf(value, site)) ?? outside(), site);
    case "outside":
      return step === Step.instance || step === Step.base
        ? value
        : unknown("", value.name !== "" || step === Step.call);
    case "unknown":
      return step === Step.element ? unknown(value.hint.replace(/s$/, ""), value.isForeign) : value;
  }
}

async function appliedToDefinition(step: string, value: Defined, site: Site): Promise<Value> {
  const [{ entry }] = value.matches;
  if (step === Step.base) {
    const [base = outside()] = await basesOf(entry, site);
    return base;
  }
  const isStandIn =
    entry.kind === "import" || (holdsValue(entry.kind) && (entry.value !== "" || step !== Step.instance));
  if (isStandIn) return applied(step, await heldBy(value, site), site);
  if (step === Step.element) {
    const held = entry.kind === "type" ? (await basesOf(entry, site))[0] : await heldBy(value, site);
    return held?.is === "collection" ? held.element : unknown();
  }
  return step === Step.call && isCallable(entry.kind) ? heldBy(value, site) : { ...value, isInstance: true };
}
