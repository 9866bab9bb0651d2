import { useKeys } from "@/components/ui/use-keys";
import { VerdictIcon } from "@/components/ui/verdict";
import { useWording } from "@/components/ui/wording";
import { VERDICTS, type Verdict } from "@/lib/finding/verdict";
import { pressedOnce } from "./pressed-once";

const COLOURS: Record<Verdict, string> = {
  bug: "text-bug hover:bg-bug-soft aria-pressed:bg-bug-soft",
  mitigated: "text-mitigated hover:bg-mitigated-soft aria-pressed:bg-mitigated-soft",
  desirable: "text-desirable hover:bg-desirable-soft aria-pressed:bg-desirable-soft",
};

type Props = {
  chosen?: Verdict | null;
  onVote: (verdict: Verdict) => void;
};

export function VerdictButtons({ chosen, onVote }: Props) {
  const wording = useWording();
  useKeys(Object.fromEntries(VERDICTS.map((verdict, index) => [index + 1, () => onVote(verdict)])));
  return (
    <div className="grid grid-cols-3 gap-2 compact:gap-1 squeezed:short:grid-cols-[repeat(3,auto)]">
      {VERDICTS.map((verdict, index) => (
        <button
          key={verdict}
          type="button"
          aria-keyshortcuts={String(index + 1)}
          aria-pressed={chosen === undefined ? undefined : chosen === verdict}
          className={`card flex items-center gap-3 px-2 py-1.5 text-left hover:border-current aria-pressed:border-current aria-pressed:ring-1 max-md:items-start md:px-3 squeezed:short:justify-center ${COLOURS[verdict]}`}
          {...pressedOnce(() => onVote(verdict))}
        >
          <kbd aria-hidden className="compact:hidden">
            {index + 1}
          </kbd>
          <span className="min-w-0">
            <span className="flex items-center gap-1.5 leading-tight font-semibold wrap-anywhere compact:text-xs/3.5">
              <VerdictIcon verdict={verdict} size={15} />
              {wording[verdict].name}
            </span>
            <span className="block text-xs text-muted wrap-anywhere max-sm:text-[11px]/3.5 squeezed:short:sr-only">
              {wording[verdict].meaning}
            </span>
          </span>
        </button>
      ))}
    </div>
  );
}
