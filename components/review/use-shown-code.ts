import { useState } from "react";
import { useSurroundings } from "@/components/source/use-source";
import { holds, type Listing, type NameRef } from "@/lib/finding/listing";
import type { LoadedSource } from "@/lib/review/source/load-source";
import type { ContextQuery } from "@/lib/review/source/show-context";

type Widening = Omit<ContextQuery, "chosen">;

type Wanted = {
  opening: Listing;
  file: LoadedSource["file"] | undefined;
  cursor: number | null;
  chosen: NameRef | null;
};

/** A listing with what it answers: how far it was widened, and whose uses are marked. */
type Shown = { listing: Listing; extent: Widening["extent"] | null; marked: NameRef | null };

/** The code on screen: what the finding opens on, or more of its file. A cursor beyond that brings the file. */
export function useShownCode({ opening, file, cursor, chosen }: Wanted) {
  const [widening, widen] = useState<Widening | null>(null);
  const query = chosen ? { extent: "function" as const, line: chosen.line, ...widening, chosen } : widening;
  const context = useSurroundings(query);

  // Until an answer has come, and if it fails, all stays as it was.
  const [shown, setShown] = useState<Shown>({ listing: opening, extent: null, marked: null });
  const answer = query ? context.data : opening;
  if (answer && answer !== shown.listing)
    setShown({ listing: answer, extent: widening?.extent ?? null, marked: chosen });

  const isBeyond =
    cursor !== null && !holds(answer ?? shown.listing, { line: cursor }) && file && cursor <= file.lineCount;
  if (isBeyond && !context.isLoading && !(widening?.extent === "file" && widening.line === cursor))
    widen({ extent: "file", line: cursor });
  return { ...shown, context, widen };
}
