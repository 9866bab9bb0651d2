import { Shell } from "@/app/_support/shell";
import { NoSuchPage } from "@/components/shell/refusals";

export default function NotFound() {
  return (
    <Shell>
      <NoSuchPage />
    </Shell>
  );
}
