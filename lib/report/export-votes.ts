import { type Caller, requireAccess } from "@/lib/accounts/access";
import { type VoteTableRow, votesAfter } from "@/lib/db/reports/report";
import { suggestionsIn } from "@/lib/db/votes/suggestions";
import { csvRows, csvTable } from "@/lib/formats/csv";

const PAGE_SIZE = 5_000;

/** Every vote that counts, as the table that `vetboard consensus` reads. The text is made as it is read. */
export async function exportVotes(caller: Caller, slug: string) {
  const { project } = await requireAccess(caller, slug, "maintainer", "to read");
  return { fileName: `${slug}-votes.csv`, contentType: "text/csv", text: votesCsv(project.id) };
}

/** Apart from the votes, so that nothing that reads those counts them. */
export async function exportSuggestions(caller: Caller, slug: string) {
  const { project } = await requireAccess(caller, slug, "maintainer", "to read");
  const text = suggestionsCsv(await suggestionsIn(project.id));
  return { fileName: `${slug}-suggestions.csv`, contentType: "text/csv", text };
}

export const suggestionsCsv = (suggestions: Awaited<ReturnType<typeof suggestionsIn>>): string =>
  csvTable(["item", "model", "label", "confidence"], suggestions, (row) => [
    row.findingId,
    row.model,
    row.verdict,
    row.confidence,
  ]);

async function* votesCsv(projectId: number): AsyncGenerator<string> {
  yield csvRows([["item", "reviewer", "label", "expert"]]);
  let page: VoteTableRow[] = [];
  do {
    page = await votesAfter(projectId, page.at(-1), PAGE_SIZE);
    // A GitHub user and a local account may have the same name.
    yield csvRows(
      page.map((vote) => [vote.findingId, `${vote.account}:${vote.name}`, vote.verdict, vote.isExpert]),
    );
  } while (page.length === PAGE_SIZE);
}
