"use client";

import { createContext, type ReactNode, use } from "react";
import type { Verdict } from "@/lib/finding/verdict";
import { USUAL_WORDING, type Wording } from "@/lib/finding/wording";

const Context = createContext(USUAL_WORDING);

export function WordingProvider({
  wording = USUAL_WORDING,
  children,
}: {
  wording?: Wording;
  children: ReactNode;
}) {
  return <Context value={wording}>{children}</Context>;
}

/** That of the project or the published copy on the page. */
export const useWording = (): Wording => use(Context);

export function VerdictName({ verdict }: { verdict: Verdict }) {
  return useWording()[verdict].name;
}
