import { Shell } from "@/app/_support/shell";
import { RoleRefused } from "@/components/shell/refusals";

export default function Forbidden() {
  return (
    <Shell>
      <RoleRefused />
    </Shell>
  );
}
