import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { TextField } from "@/components/ui/fields";
import { countOf } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import type { DeletionPreview } from "@/lib/projects/delete-project";

export function DeletionForm({ preview, action }: { preview: DeletionPreview; action: FormAction }) {
  const { slug, isSample, tracker, formerNames, counts } = preview;
  const losses = [
    `${countOf(counts.findings, "finding")}, with ${countOf(counts.votes, "vote")} and ${countOf(counts.comments, "comment")}`,
    `${countOf(counts.runs, "run")}, and all stored source`,
    counts.publications > 0 &&
      `${countOf(counts.publications, "published report")}, also for those who cite a report's address`,
    counts.tokens > 0 && `${countOf(counts.tokens, "API token")} for this project`,
    counts.members > 0 && `The roles of ${countOf(counts.members, "member")}, whose accounts stay`,
    "Its rulings, standing rules, settings and log of changes",
  ].filter((loss) => typeof loss === "string");
  return (
    <Section title="What goes">
      <ul className="list-disc pl-5">
        {losses.map((loss) => (
          <li key={loss}>{loss}</li>
        ))}
      </ul>
      <p className="text-muted wrap-anywhere">
        {tracker && `Nothing is written to GitHub: ${tracker} keeps its issues, reactions and labels. `}
        {`A new project can then take the name ${[slug, ...formerNames].map((name) => `“${name}”`).join(" or ")}.`}
        {isSample && " The sample can be loaded again."}
      </p>
      <ActionForm action={action} hidden={{ project: slug }} submit="Delete it for good">
        <TextField
          label={<span className="wrap-anywhere">{`Type “${slug}” to confirm`}</span>}
          name="name"
          required
        />
      </ActionForm>
    </Section>
  );
}
