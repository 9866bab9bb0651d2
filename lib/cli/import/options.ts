import type { Gate } from "@/lib/finding/gate";
import type { ImportSummary } from "@/lib/ingest/summary";
import type { GateResult } from "./gate";

export type ImportOptions = {
  project?: string;
  public?: boolean;
  json?: boolean;
  source?: string;
  repository?: string;
  commit?: string;
  branch?: string;
  partial?: boolean;
  server?: string;
  failOn?: Gate;
};

export type ImportResult = { summary: ImportSummary; gate?: GateResult };
