import type { ReactNode } from "react";

export const TONES = {
  neutral: "bg-sunken text-muted",
  accent: "bg-accent-soft text-accent",
  good: "bg-good text-on-accent",
  caution: "bg-caution-soft text-caution",
  bug: "bg-bug-soft text-bug",
  mitigated: "bg-mitigated-soft text-mitigated",
  desirable: "bg-desirable-soft text-desirable",
};
export type Tone = keyof typeof TONES;

export function Badge({
  tone = "neutral",
  title,
  children,
}: {
  tone?: Tone;
  title?: string;
  children: ReactNode;
}) {
  return (
    <span
      title={title}
      className={`inline-flex items-baseline [&>svg]:self-center gap-1 rounded-full px-2 py-0.5 align-middle text-xs font-medium whitespace-nowrap ${TONES[tone]}`}
    >
      {children}
    </span>
  );
}
