import type { Role } from "@/lib/finding/role";

export const ROLE_NAMES: Record<Role, string> = {
  reviewer: "Reviewer",
  expert: "Expert",
  maintainer: "Maintainer",
};

export const CI_NAME = "CI job";
