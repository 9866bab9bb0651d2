// Joins the audit's stored rounds to the predictions that narrow them, for the estimate of any set of findings.
import { estimateBugs } from "@/lib/consensus/bug-estimate";
import { frameOf } from "@/lib/consensus/predictions";
import { itemOf, type Round } from "@/lib/consensus/rounds";
import type { DrawnFinding } from "@/lib/db/findings/audit";
import { findRounds } from "@/lib/db/findings/audit-rounds";
import type { Project } from "@/lib/db/projects/projects";
import { countMeasured, listModels } from "@/lib/db/reports/models";
import { suggestionsIn } from "@/lib/db/votes/suggestions";

/** A model that was run on only some findings, such as the audited ones, would bias the estimate. */
const LEAST_SUGGESTED = 0.99;

export type Estimator = Awaited<ReturnType<typeof loadEstimator>>;

type Known = {
  findings: { id: string; serial: number }[];
  answers: ReadonlyMap<string, string>;
  draw: DrawnFinding[];
};

/** `estimate` takes any part of `findings`. Rounds for the public end where experts are, so as not to give the audit away. */
export async function loadEstimator(
  project: Project,
  { findings, answers, draw }: Known,
  isForPublic = false,
) {
  const idOf = new Map(findings.map(({ id, serial }) => [serial, id]));
  const serialOf = new Map(findings.map(({ id, serial }) => [id, serial]));
  const idsOf = (serials: number[]) => serials.flatMap((serial) => idOf.get(serial) ?? []);
  const passedOver = new Set(draw.flatMap(({ id, isPassedOver }) => (isPassedOver ? id : [])));
  const shown = (drawn: string[]) =>
    isForPublic
      ? drawn.slice(0, drawn.findLastIndex((id) => answers.has(id) || passedOver.has(id)) + 1)
      : drawn;
  const { predictor, chances } = await modelPredictions(project);
  const rounds = (await findRounds(project)).map(
    ({ drawn, frame, setAside, predictions }): Round => ({
      frame: frameOf(idsOf(frame), (id) =>
        chances ? chances.get(id) : predictions?.[serialOf.get(id) ?? 0],
      ),
      setAside: new Set(idsOf(setAside)),
      draw: new Map(
        shown(drawn).map((id, index) => [id, { place: index + 1, isPassedOver: passedOver.has(id) }]),
      ),
    }),
  );
  const estimate = (part: { id: string }[]) =>
    estimateBugs(
      part.map(({ id }) => itemOf(id, answers.get(id))),
      rounds,
    );
  return { rounds, predictor, estimate };
}

/** A model sees neither results nor the draw, so its suggestions serve every round, whenever they came. */
async function modelPredictions(project: Project) {
  const model =
    project.predictorId && (await listModels(project)).find(({ id }) => id === project.predictorId);
  if (!model) return { predictor: null, chances: null };
  const measured = await countMeasured(project);
  const isUsed = model.suggestions >= LEAST_SUGGESTED * measured;
  const suggestions = isUsed ? await suggestionsIn(project.id, model.id) : null;
  const chances = suggestions?.map(({ findingId, verdict, confidence }): [string, number] => {
    const chance = confidence ?? 1;
    return [findingId, verdict === "bug" ? chance : 1 - chance];
  });
  return {
    predictor: { model: model.name, isUsed, lacking: measured - model.suggestions },
    chances: chances ? new Map(chances) : null,
  };
}
