import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";

const TONES = {
  error: { bar: "bg-bug-soft", text: "text-bug" },
  caution: { bar: "bg-caution-soft", text: "text-caution" },
};

type Props = { tone: keyof typeof TONES; title: string; detail: string; children: ReactNode };

/** A bar across the top of every page, for something that waits for the reader. `children` are its buttons. */
export function Banner({ tone, title, detail, children }: Props) {
  const { bar, text } = TONES[tone];
  return (
    <div
      role="alert"
      className={`flex shrink-0 flex-wrap items-center gap-x-3 gap-y-1 border-b px-3 py-1.5 compact:text-xs print:hidden ${bar}`}
    >
      <CircleAlert size={16} className={`compact:hidden ${text}`} />
      <p className="min-w-0 flex-1 basis-64 wrap-anywhere">
        <strong className={`font-semibold ${text}`}>{title}</strong> {detail}
      </p>
      <div className="flex flex-wrap items-center gap-2">{children}</div>
    </div>
  );
}
