import { isAnyHeld } from "@/lib/db/engine/leases";

/**
 * Whoever changes a project's runs holds it. They may store texts before any file has them, since only its holder deletes
 * unused ones.
 */
export const runsLease = (projectId: number): string => `results:${projectId}`;

export const isImporting = (projectId: number): Promise<boolean> => isAnyHeld(runsLease(projectId));
