import { useState } from "react";
import { Notice } from "@/components/ui/notice";
import { messageOf } from "@/lib/errors";
import type { FindingView } from "@/lib/review/view-finding";
import { fetchView } from "./finding-api";

type Props = { view: FindingView; onChange: (view: FindingView) => void };

/** The code is never swapped unasked, since a vote that is on its way would then be about code that nobody read. */
export function OutdatedNotice({ view, onChange }: Props) {
  const [problem, setProblem] = useState("");
  return (
    <div role="status" className="shrink-0 border-b p-1 text-xs">
      <Notice kind="caution">
        {`An import has brought newer code since you opened this finding. ${problem} `}
        <button
          type="button"
          className="link min-h-6"
          onClick={() => fetchView(view).then(onChange, (error) => setProblem(messageOf(error)))}
        >
          Show the new code
        </button>
      </Notice>
    </div>
  );
}
