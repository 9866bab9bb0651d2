"use client";

import { useState } from "react";
import { SelectField } from "@/components/ui/fields";
import type { OwnAccount } from "@/lib/accounts/own-account";
import { hasRole, ROLES } from "@/lib/finding/role";
import { CI_NAME, ROLE_NAMES } from "./role-names";

/** Offers only the roles that the account holds in the chosen project. */
export function TokenScopeFields({ projects }: Pick<OwnAccount, "projects">) {
  const [chosen, setChosen] = useState(projects[0]?.slug);
  const held = (projects.find(({ slug }) => slug === chosen) ?? projects[0])?.role ?? null;
  const roles = ROLES.filter((role) => hasRole(held, role)).map((role) => [role, ROLE_NAMES[role]]);
  return (
    <>
      <SelectField
        label="Project"
        name="project"
        options={Object.fromEntries(projects.map(({ slug }) => [slug, slug]))}
        defaultValue={chosen}
        onChange={(event) => setChosen(event.target.value)}
      />
      <SelectField
        label="Role"
        name="role"
        options={{ ...Object.fromEntries(roles), ...(held === "maintainer" && { ci: CI_NAME }) }}
      />
    </>
  );
}
