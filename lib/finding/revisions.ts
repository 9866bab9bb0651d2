type Revised = { revision: number; codeRevision: number; sameCodeRevisions: number[] };

/** Whether that revision had other code than the finding has now. */
export const isAboutOlderCode = (finding: Revised, revision = finding.revision): boolean =>
  revision < finding.codeRevision && !finding.sameCodeRevisions.includes(revision);
