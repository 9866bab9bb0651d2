import { Download } from "lucide-react";
import { Section } from "@/components/ui/page";

const EXPORTS = {
  "Findings as CSV": "export?format=csv&results=all",
  "Findings as JSON Lines": "export?format=jsonl&results=all",
  "Findings as SARIF": "export?format=sarif&results=all",
  "Votes as CSV": "votes",
};

export function Exports({ slug, hasModels }: { slug: string; hasModels: boolean }) {
  const exports = { ...EXPORTS, ...(hasModels && { "Suggestions as CSV": "suggestions" }) };
  return (
    <Section
      title="Export"
      lead={
        <>
          Every finding with its votes and verdict, in or out of scope. <code>vetboard consensus</code> reads
          the votes table.
        </>
      }
    >
      <div className="flex flex-wrap gap-2">
        {Object.entries(exports).map(([name, path]) => (
          <a key={name} href={`/api/v1/projects/${slug}/${path}`} className="button">
            <Download size={14} />
            {name}
          </a>
        ))}
      </div>
    </Section>
  );
}
