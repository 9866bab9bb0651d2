import { type Command, Option } from "commander";
import { createApiToken, createCiToken, revokeCredentials } from "@/lib/accounts/api-tokens";
import { asOwner } from "@/lib/cli/as-owner";
import { print } from "@/lib/cli/output";
import { ROLES, type Role } from "@/lib/finding/role";

type Options = { role: Role; project?: string; ci?: boolean; model?: boolean; label?: string };

export function addToken(program: Command): void {
  const token = program.command("token").description("make and revoke API tokens");
  token
    .command("create")
    .description("print a new API token, making a local account if there is none")
    .argument("<name>", "the local account")
    .addOption(
      new Option("--role <role>", "the most that the token may do").choices(ROLES).default("reviewer"),
    )
    .option("--project <name>", "the only project that it opens")
    .option("--label <text>", "the token's own name, which the account's page shows")
    .addOption(
      new Option(
        "--ci",
        "it may only import into --project, and read the gate and the code-scanning export",
      ).conflicts("role"),
    )
    .addOption(
      new Option("--model", "the account is a model: its votes are suggestions, and never count").conflicts(
        "ci",
      ),
    )
    .action(async (name: string, { role, project, ci, model, label }: Options, command: Command) => {
      if (!ci)
        return print(
          await asOwner((owner) =>
            createApiToken(owner, { name, label, role, slug: project, isModel: model }),
          ),
        );
      if (project === undefined) return command.error("error: --ci needs --project");
      print(await asOwner((owner) => createCiToken(owner, name, project, label)));
    });
  token
    .command("revoke")
    .description("revoke every API token and unused sign-in link of a local account")
    .argument("<name>", "the local account")
    .action(async (name: string) => {
      const { tokens, links } = await asOwner((owner) => revokeCredentials(owner, name));
      print(`Revoked ${tokens} token(s) and ${links} link(s).`);
    });
}
