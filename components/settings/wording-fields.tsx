"use client";

import { TextField } from "@/components/ui/fields";
import { VERDICTS, type Verdict } from "@/lib/finding/verdict";
import { listNames, PRESETS, type Wording } from "@/lib/finding/wording";

const PLACES: Record<Verdict, string> = { bug: "First", mitigated: "Second", desirable: "Third" };

/** A preset only fills in the fields, as if it were typed. */
function fillIn(form: HTMLFormElement | null, preset: Wording): void {
  for (const verdict of VERDICTS) {
    const texts = { [`${verdict}Name`]: preset[verdict].name, [verdict]: preset[verdict].meaning };
    for (const [name, text] of Object.entries(texts)) {
      const field = form?.elements.namedItem(name);
      if (field instanceof HTMLInputElement) field.value = text;
    }
  }
  form?.dispatchEvent(new Event("input", { bubbles: true }));
}

export function WordingFields({ saved }: { saved: Wording }) {
  return (
    <>
      <fieldset aria-label="Presets" className="flex min-w-0 flex-wrap gap-2">
        {PRESETS.map((preset) => (
          <button
            key={listNames(preset)}
            type="button"
            className="button text-xs"
            onClick={({ currentTarget }) => fillIn(currentTarget.form, preset)}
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
            defaultValue={saved[verdict].name}
          />
          <TextField
            label={`What the ${PLACES[verdict].toLowerCase()} means`}
            name={verdict}
            maxLength={300}
            defaultValue={saved[verdict].meaning}
          />
        </div>
      ))}
    </>
  );
}
