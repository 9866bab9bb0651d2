import { useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox } from "@/components/ui/fields";
import { Link } from "@/components/ui/link";
import { areKeysOn, turnKeys } from "@/components/ui/use-keys";
import { useWording } from "@/components/ui/wording";
import { listNames } from "@/lib/finding/wording";
import { KeyButton } from "./key-button";

const KEYS = {
  Decide: {
    y: "Confirm your vote on code that has changed",
    c: "Write a reason; Enter ends it",
    d: "Mark the current line as decisive",
    s: "Skip",
    t: "Cannot tell, which calls an expert",
    u: "Undo",
    v: "How the previous finding stands",
    q: "Stop, and see the sitting",
  },
  Read: {
    "␣ ↓ ↑": "Space and the arrows scroll the code",
    "n p": "Next and previous use",
    "j k": "Next and previous line",
    "← →": "Previous and next name; Enter opens it",
    "⌫": "Back from a definition",
    b: "Body of the next call that gets the variable",
    e: "Widen the code, up to the whole file",
    g: "The graph, or the other one",
    "/ o": "In the graph: find a call, outline",
    r: "Results",
    m: "Comment in the thread; Ctrl+Enter sends",
  },
};

export function KeysHelp({ offersPractice, hasTags }: { offersPractice: boolean; hasTags: boolean }) {
  const own = {
    "1 2 3": listNames(useWording()),
    ...(hasTags && { "4 …": "Add a tag before you vote, or take it off" }),
  };
  const groups = { ...KEYS, Decide: { ...own, ...KEYS.Decide } };
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <span className="compact:hidden">
        <KeyButton shortcut="?" onPress={() => setIsOpen(true)}>
          Keys
        </KeyButton>
      </span>
      {isOpen && (
        <Dialog title="Keys" onClose={() => setIsOpen(false)}>
          <div className="grid gap-x-6 gap-y-4 p-4 sm:grid-cols-2">
            {Object.entries(groups).map(([group, keys]) => (
              <div key={group}>
                <h3 className="mb-1 font-semibold">{group}</h3>
                {Object.entries(keys).map(([names, action]) => (
                  <p key={names} className="flex gap-2 py-0.5">
                    <span className="flex w-17 shrink-0 items-start gap-1">
                      {names.split(" ").map((name) => (
                        <kbd key={name}>{name}</kbd>
                      ))}
                    </span>
                    {action}
                  </p>
                ))}
              </div>
            ))}
            <Checkbox
              label="Use these keys"
              defaultChecked={areKeysOn()}
              onChange={(event) => turnKeys(event.target.checked)}
            />
            {offersPractice && (
              <Link href="/practice" className="link self-center">
                Learn Go's loops in a practice round
              </Link>
            )}
          </div>
        </Dialog>
      )}
    </>
  );
}
