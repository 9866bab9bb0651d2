import type { ReactNode } from "react";
import { useKeys } from "@/components/ui/use-keys";
import { pressedOnce } from "./pressed-once";

type Props = { shortcut: string; isProminent?: boolean; onPress: () => void; children: ReactNode };

/** A button that shows its key, and answers to it. */
export function KeyButton({ shortcut, isProminent, onPress, children }: Props) {
  useKeys({ [shortcut]: onPress });
  return (
    <button
      type="button"
      aria-keyshortcuts={shortcut}
      className={
        isProminent ? "button button-primary" : "button button-quiet text-xs compact:min-h-6 compact:px-1.5"
      }
      {...pressedOnce(onPress)}
    >
      <kbd aria-hidden className="compact:hidden">
        {shortcut}
      </kbd>
      {children}
    </button>
  );
}
