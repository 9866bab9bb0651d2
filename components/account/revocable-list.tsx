import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";

type Props<Item> = {
  label: string;
  items: Item[];
  revoke: FormAction;
  /** What the action needs beside the item's id. */
  hidden?: (item: Item) => Record<string, string | number>;
  children: (item: Item) => ReactNode;
};

/** Tokens or links, each described by `children`. */
export function RevocableList<Item extends { id: number }>({
  label,
  items,
  revoke,
  hidden,
  children,
}: Props<Item>) {
  if (items.length === 0) return null;
  return (
    <ul aria-label={label} className="divide-y border-t">
      {items.map((item) => (
        <li key={item.id} className="py-2 last:pb-0">
          <ActionForm action={revoke} hidden={{ ...hidden?.(item), id: item.id }} submit="Revoke" isInline>
            <p className="min-w-0 flex-1 basis-40 self-center text-muted wrap-anywhere">{children(item)}</p>
          </ActionForm>
        </li>
      ))}
    </ul>
  );
}
