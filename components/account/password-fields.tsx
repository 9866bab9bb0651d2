import { TextField } from "@/components/ui/fields";
import { MIN_PASSWORD_LENGTH } from "@/lib/accounts/password-rules";

/** There is no `maxLength`, which would cut a pasted password short without a word. */
export function NewPasswordFields({ isOptional = false }: { isOptional?: boolean }) {
  const field = { type: "password", autoComplete: "new-password", required: !isOptional };
  return (
    <>
      <TextField
        label={isOptional ? "Password (optional)" : "New password"}
        hint={`At least ${MIN_PASSWORD_LENGTH} characters.`}
        name="password"
        minLength={MIN_PASSWORD_LENGTH}
        {...field}
      />
      <TextField label="Repeat it" name="repeated" {...field} />
    </>
  );
}

/** Tells a password manager whose password this is. It passes over an input whose type is hidden. */
export const UsernameField = ({ name }: { name: string }) => (
  <input hidden readOnly name="username" autoComplete="username" value={name} />
);
