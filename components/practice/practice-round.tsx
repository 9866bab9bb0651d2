"use client";

import { GraduationCap } from "lucide-react";
import { useState } from "react";
import { CodeListing } from "@/components/code/code-listing";
import { KeyButton } from "@/components/review/key-button";
import { VerdictButtons } from "@/components/review/verdict-buttons";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { ProgressBar } from "@/components/ui/progress-bar";
import { VerdictBadge } from "@/components/ui/verdict";
import type { Verdict } from "@/lib/finding/verdict";
import type { PracticeCase } from "@/lib/review/practice/practice-round";

export function PracticeRound({ cases, returnTo }: { cases: PracticeCase[]; returnTo: string }) {
  const [index, setIndex] = useState(0);
  const [answers, setAnswers] = useState<Verdict[]>([]);
  const current = cases[index];
  const answer = answers[index];

  if (!current) {
    const right = cases.filter(({ verdict }, position) => answers[position] === verdict).length;
    return (
      <EmptyState icon={GraduationCap} title={`${right} of ${cases.length} right`}>
        <p>
          On real findings, follow the variable into each callee. If you still cannot tell, say so: that calls
          an expert.
        </p>
        <Link href={returnTo} className="button button-primary">
          On to real findings
        </Link>
      </EmptyState>
    );
  }
  return (
    <div className="flex flex-col gap-3">
      <ProgressBar label="Practice round" done={answers.length} total={cases.length} />
      <div className="card">
        <h2 className="border-b px-3 py-2">
          <span className="text-muted">{`Case ${index + 1} of ${cases.length}. `}</span>
          Can it matter that all iterations share <code className="font-semibold">{current.variable}</code>?
        </h2>
        <CodeListing listing={current.listing} decisiveLine={answer && current.decisiveLine} />
      </div>
      <VerdictButtons
        chosen={answer ?? null}
        onVote={(verdict) => !answer && setAnswers([...answers, verdict])}
      />
      <div aria-live="polite">
        {answer && (
          <div className="card flex flex-col items-start gap-2 p-3">
            <p className="font-semibold">
              {answer === current.verdict ? "Right. It is " : "Not quite. It is "}
              <VerdictBadge verdict={current.verdict} />
            </p>
            <p>{`Line ${current.decisiveLine} decides it. ${current.reason}`}</p>
            <KeyButton shortcut="n" isProminent onPress={() => setIndex(index + 1)}>
              Next
            </KeyButton>
          </div>
        )}
      </div>
    </div>
  );
}
