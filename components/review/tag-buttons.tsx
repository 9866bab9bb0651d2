import { Check } from "lucide-react";
import { useKeys } from "@/components/ui/use-keys";
import { TAG_KEYS } from "@/lib/finding/tags";

type Props = { tags: string[]; chosen: string[]; onChange: (chosen: string[]) => void };

/** The project's tags, which say why. `chosen` keeps their order. */
export function TagButtons({ tags, chosen, onChange }: Props) {
  const toggle = (tag: string) =>
    onChange(tags.filter((other) => chosen.includes(other) !== (other === tag)));
  useKeys(Object.fromEntries(tags.map((tag, index) => [TAG_KEYS[index], () => toggle(tag)])));
  return (
    <fieldset
      aria-label="Tags"
      className="flex min-w-0 flex-wrap gap-1 compact:flex-nowrap compact:overflow-x-auto flat:basis-full"
    >
      {tags.map((tag, index) => (
        <button
          key={tag}
          type="button"
          aria-keyshortcuts={TAG_KEYS[index]}
          aria-pressed={chosen.includes(tag)}
          className="button button-quiet min-h-6 shrink-0 px-1.5 text-xs aria-pressed:bg-accent-soft aria-pressed:text-accent"
          onClick={() => toggle(tag)}
        >
          <kbd aria-hidden className="compact:hidden">
            {TAG_KEYS[index]}
          </kbd>
          {tag}
          {chosen.includes(tag) && <Check size={12} />}
        </button>
      ))}
    </fieldset>
  );
}
