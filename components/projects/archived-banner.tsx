import { Banner } from "@/components/ui/banner";
import { Link } from "@/components/ui/link";

export function ArchivedBanner({ slug, mayUnarchive }: { slug: string; mayUnarchive: boolean }) {
  return (
    <Banner
      tone="caution"
      title="This project is archived."
      detail="It can be read, but takes no votes or other changes."
    >
      {mayUnarchive && (
        <Link href={`/p/${slug}/settings`} className="underline">
          Unarchive it in the settings
        </Link>
      )}
    </Banner>
  );
}
