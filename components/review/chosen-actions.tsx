import { X } from "lucide-react";
import type { Stop } from "@/components/source/use-trail";
import type { NameRef } from "@/lib/finding/listing";

type Props = { chosen: NameRef; onOpen: (stop: Stop) => void; onUnchoose: () => void };

const LOOK = "button button-quiet min-h-6 shrink-0 text-accent";

/** Where to go from a name that was chosen in the code. */
export function ChosenActions({ chosen, onOpen, onUnchoose }: Props) {
  return (
    <>
      <button type="button" aria-label="Unmark" title="Unmark (Escape)" className={LOOK} onClick={onUnchoose}>
        <X size={12} />
      </button>
      <button type="button" className={LOOK} onClick={() => onOpen({ kind: "definition", query: chosen })}>
        Definition
      </button>
      <button type="button" className={LOOK} onClick={() => onOpen({ kind: "uses", query: chosen })}>
        In all the code
      </button>
    </>
  );
}
