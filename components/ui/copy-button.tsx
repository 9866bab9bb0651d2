"use client";

import { Copy } from "lucide-react";
import { useState } from "react";

export function CopyButton({ text }: { text: string }) {
  const [outcome, setOutcome] = useState<string | null>(null);
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied");
    } catch {
      setOutcome("Select the text to copy it");
    }
  }
  return (
    <button type="button" className="button print:hidden" onClick={copy} onBlur={() => setOutcome(null)}>
      <Copy size={14} />
      <span aria-live="polite">{outcome ?? "Copy"}</span>
    </button>
  );
}
