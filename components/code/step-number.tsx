/** One of the places that a result names, counted from 1. */
export type NumberedStep = { number: number; message: string | null };

export const StepNumber = ({ number }: { number: number }) => (
  <span className="inline-block min-w-4.5 shrink-0 rounded-full bg-ink px-1 text-center font-sans text-[11px]/4.5 font-semibold text-surface select-none">
    <span className="sr-only">Step </span>
    {number}
  </span>
);
