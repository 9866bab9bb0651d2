// Advice that names an option. An import gives it in the command's words, and the drop zone in those of its controls.

const FIELDS = "under “For a SARIF log or a coverage profile”";

export const ADVICE = {
  confirmPublic: {
    command: "Confirm that: tick the box, pass --public, or add ?public=true.",
    page: "Tick the box above to confirm that, and choose the files again.",
  },
  supplySource: {
    command:
      "To supply the source, import the log again with its folder (--source DIR), or with --repository OWNER/REPO and --commit SHA.",
    page: `To supply it, use “Choose a folder of source”, or fill in Repository and Commit ${FIELDS}. Then drop the log again.`,
  },
  nameCommit: { command: "--commit names its own.", page: `Commit, ${FIELDS}, names its own.` },
  nameRepository: { command: "give --repository if", page: `fill in Repository ${FIELDS} if` },
  markPartial: {
    command: "use --partial for such runs.",
    page: `for such runs tick the box ${FIELDS}.`,
  },
};

export const inPageWords = (text: string): string =>
  Object.values(ADVICE).reduce((said, { command, page }) => said.replace(command, page), text);
