import { FileSearch } from "lucide-react";
import { EmptyState } from "@/components/ui/empty-state";
import { Pending } from "@/components/ui/pending";
import { groupBy } from "@/lib/collections";
import type { NameRef } from "@/lib/finding/listing";
import { fileNameOf } from "@/lib/finding/place";
import { Caveat } from "./caveat";
import { useUses } from "./use-source";
import type { Stop } from "./use-trail";

type Props = { query: NameRef; onFollow: (stop: Stop) => void };

/** The lines that use a name: in the function where it was chosen, and then file by file. */
export function UsesList({ query, onFollow }: Props) {
  const remote = useUses(query);
  if (!remote.data) return <Pending what={`the uses of ${query.name}`} {...remote} />;
  const { inFunction, elsewhere, isComplete, caveat } = remote.data;
  const groups = [
    ["In this function", inFunction] as const,
    ...groupBy(elsewhere, ({ path }) => path),
  ].filter(([, uses]) => uses.length > 0);
  return (
    <>
      <Caveat texts={[!isComplete && "There are more than these, which are the nearest.", caveat]} />
      {groups.length === 0 && <EmptyState icon={FileSearch} title={`No uses of ${query.name} were found`} />}
      {groups.map(([title, uses]) => (
        <div key={title} className="border-b text-xs">
          <h2 className="bg-page px-3 py-1 font-medium wrap-anywhere">{title}</h2>
          {uses.map(({ preview, ...place }) => (
            <button
              key={place.line}
              type="button"
              className="flex min-h-6 w-full items-center gap-3 px-3 text-left font-mono -outline-offset-2 hover:bg-sunken"
              onClick={() =>
                onFollow({ kind: "place", title: `${fileNameOf(place.path)}:${place.line}`, query: place })
              }
            >
              <span className="w-10 shrink-0 text-right text-muted">{place.line}</span>
              <span className="truncate">{preview}</span>
            </button>
          ))}
        </div>
      ))}
    </>
  );
}
