import { Shell } from "@/app/_support/shell";
import { SignInNeeded } from "@/components/shell/refusals";

export default function Unauthorized() {
  return (
    <Shell>
      <SignInNeeded />
    </Shell>
  );
}
