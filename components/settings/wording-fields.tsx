"use client";

import { useState } from "react";
import { TextField } from "@/components/ui/fields";
import { VERDICTS, type Verdict } from "@/lib/finding/verdict";
import { listNames, PRESETS, type Wording } from "@/lib/finding/wording";

const PLACES: Record<Verdict, string> = { bug: "First", mitigated: "Second", desirable: "Third" };

/** A preset only fills in the fields. */
export function WordingFields({ saved }: { saved: Wording }) {
  const [wording, setWording] = useState(saved);
  const edit = (verdict: Verdict, words: Partial<Wording[Verdict]>) =>
    setWording({ ...wording, [verdict]: { ...wording[verdict], ...words } });
  return (
    <>
      <fieldset aria-label="Presets" className="flex min-w-0 flex-wrap gap-2">
        {PRESETS.map((preset) => (
          <button
            key={listNames(preset)}
            type="button"
            className="button text-xs"
            onClick={() => setWording(preset)}
          >
            {listNames(preset)}
          </button>
        ))}
      </fieldset>
      {VERDICTS.map((verdict) => (
        <div key={verdict} className="grid gap-3 sm:grid-cols-[1fr_3fr]">
          <TextField
            label={`${PLACES[verdict]} verdict`}
            name={`${verdict}Name`}
            maxLength={30}
            value={wording[verdict].name}
            onChange={(event) => edit(verdict, { name: event.target.value })}
          />
          <TextField
            label={`What the ${PLACES[verdict].toLowerCase()} means`}
            name={verdict}
            maxLength={300}
            value={wording[verdict].meaning}
            onChange={(event) => edit(verdict, { meaning: event.target.value })}
          />
        </div>
      ))}
    </>
  );
}
