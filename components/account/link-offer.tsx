import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Checkbox } from "@/components/ui/fields";
import { countOf } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { LongLabel } from "./long-label";

type Props = {
  localName: string;
  login: string;
  votes: number;
  returnTo: string;
  accept: FormAction;
  keepApart: FormAction;
};

export function LinkOffer({ localName, login, votes, returnTo, accept, keepApart }: Props) {
  return (
    <div className="contents wrap-anywhere">
      <Section
        title="Make them one account"
        lead={`You were signed in as ${localName}, a local account with ${countOf(votes, "vote")}. Now you are @${login}.`}
      >
        <p>
          {`@${login} gets the votes, points and roles of both. Where both have voted, the later vote stays. You then sign in with GitHub, and no longer with a password. This cannot be undone.`}
        </p>
        <ActionForm action={accept} hidden={{ returnTo }} submit="Link the accounts" isPrimary>
          <Checkbox
            name="confirmsPublic"
            required
            label={`My earlier votes become public reactions by @${login}, on each finding that has an issue.`}
          />
        </ActionForm>
      </Section>
      <Section title="Keep them apart" lead="One person should not vote with both.">
        <div className="flex flex-wrap gap-2">
          <ActionForm
            action={keepApart}
            hidden={{ returnTo, stay: "local" }}
            submit={<LongLabel>{`Go back to ${localName}`}</LongLabel>}
          />
          <ActionForm
            action={keepApart}
            hidden={{ returnTo, stay: "github" }}
            submit={<LongLabel>{`Go on as @${login}`}</LongLabel>}
          />
        </div>
      </Section>
    </div>
  );
}
