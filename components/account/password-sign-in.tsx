import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { TextField } from "@/components/ui/fields";

export function PasswordSignIn({ action, returnTo }: { action: FormAction; returnTo: string }) {
  return (
    <ActionForm action={action} hidden={{ returnTo }} submit="Sign in" isPrimary>
      <TextField
        label="Name"
        name="name"
        autoComplete="username"
        autoCapitalize="none"
        spellCheck={false}
        required
      />
      <TextField label="Password" name="password" type="password" autoComplete="current-password" required />
    </ActionForm>
  );
}
