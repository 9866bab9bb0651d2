import { Notice } from "@/components/ui/notice";

/** For a project that has a tracker's issues, but is not tied to it. */
export function UntiedNotice({ tracker = "the whole tracker" }: { tracker?: string }) {
  return (
    <Notice>
      {`This project is tied to no tracker, so its votes stay here, and later reactions are not read. To keep them in step, the site's owner imports ${tracker} in the project's settings.`}
    </Notice>
  );
}
