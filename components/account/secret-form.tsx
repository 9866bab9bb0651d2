"use client";

import { type ComponentProps, useState } from "react";
import { ActionForm } from "@/components/ui/action-form";

/** `ids` are those of the tokens or links that still work. */
type Props = ComponentProps<typeof ActionForm> & { ids: number[] };

/** A form that makes a token or a link, and shows it only for as long as it works. */
export function SecretForm({ ids, ...form }: Props) {
  const newest = Math.max(0, ...ids);
  // The secret on show is that of the first new id after the form was sent.
  const [shown, setShown] = useState({ id: newest, isAwaited: false, key: 0 });
  if (shown.isAwaited) {
    if (newest > shown.id) setShown({ ...shown, id: newest, isAwaited: false });
  } else if (shown.id > 0 && !ids.includes(shown.id)) {
    setShown({ id: 0, isAwaited: false, key: shown.key + 1 });
  }
  return (
    <div className="wrap-anywhere" onSubmit={() => setShown({ ...shown, id: newest, isAwaited: true })}>
      <ActionForm key={shown.key} {...form} />
    </div>
  );
}
