import type { CalibrationBin } from "@/lib/consensus/calibration-bins";
import { MOST_AUDIT_PLACES } from "@/lib/finding/filters";
import type { CensusFit } from "@/lib/projects/consensus/fit-census";
import { type Figure, figure, measuredFigure } from "./figure";
import type { PublicFigures } from "./report";

export type Lists = ReturnType<typeof listsBehind>;

/** The findings behind the statistics. `bins` and `history` follow the calibration's bins and the progress's points. */
export function listsBehind({ counts, agreement, calibration, progress }: PublicFigures, fitted: CensusFit) {
  return {
    findings: measuredFigure(counts.findings),
    loops: measuredFigure(counts.loops, { firstCopy: true }),
    agreement: agreement.available ? measuredFigure(agreement.items, { minVotes: 2 }) : null,
    bins: calibration.available ? calibration.bins.map((bin) => listOfBin(bin, fitted)) : [],
    history: progress.points.map(({ date, reviewed, settled }) => ({
      reviewed: figure(reviewed, { reviewedAsOf: date }),
      settled: figure(settled, { settledAsOf: date }),
    })),
  };
}

/** The crowd's confidence in an audited finding is not stored, so the filter names the findings one by one. */
function listOfBin({ from, to, calls }: CalibrationBin, { draw, audit, fit }: CensusFit): Figure | null {
  if (calls > MOST_AUDIT_PLACES) return null;
  const places = draw.flatMap(({ id, place }) => {
    const crowd = audit.has(id) && fit.items.get(id)?.crowd;
    return crowd && crowd.confidence >= from && (crowd.confidence < to || to === 1) ? [place] : [];
  });
  return measuredFigure(calls, { auditPlaces: places.join(",") });
}
