import type { Access } from "@/lib/accounts/access";
import type { Viewer } from "@/lib/db/findings/filters";

export const blindViewer = ({ project, reviewer }: Access): Viewer => ({
  project,
  reviewerId: reviewer?.id ?? null,
  seesAll: false,
});
