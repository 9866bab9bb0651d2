import type { ComponentProps } from "react";

/** One of several that fill the same box. Those not on show keep their state and their scroll position. */
export const Layer = ({ isShown, ...props }: { isShown: boolean } & ComponentProps<"div">) => (
  <div className={`absolute inset-0 flex flex-col ${isShown ? "" : "invisible"}`} {...props} />
);
