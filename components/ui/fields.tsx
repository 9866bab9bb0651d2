import type { ComponentProps, ReactNode } from "react";

type Labelled = { label: ReactNode };

export function TextField({ label, hint, ...input }: Labelled & { hint?: string } & ComponentProps<"input">) {
  return (
    <label className="flex min-w-0 grow flex-col gap-1">
      <span className="font-medium">{label}</span>
      <input className="field" autoComplete="off" data-stored={input.defaultValue} {...input} />
      {hint && <span className="text-xs text-muted">{hint}</span>}
    </label>
  );
}

export function TextArea({
  label,
  hint,
  ...area
}: Labelled & { hint?: string } & ComponentProps<"textarea">) {
  return (
    <label className="flex min-w-0 flex-col gap-1">
      <span className="font-medium">{label}</span>
      <textarea className="field py-1.5" {...area} />
      {hint && <span className="text-xs text-muted">{hint}</span>}
    </label>
  );
}

type SelectProps = Labelled & ComponentProps<"select"> & { options: Record<string, string> };

export function SelectField({ label, options, ...select }: SelectProps) {
  return (
    <label className="flex min-w-0 flex-col gap-1">
      <span className="font-medium">{label}</span>
      <select className="field" data-stored={select.defaultValue} {...select}>
        {Object.entries(options).map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Checkbox({ label, ...input }: Labelled & ComponentProps<"input">) {
  return (
    <label className="flex items-start gap-2 py-1">
      <input type="checkbox" value="true" className="mt-0.5 size-4 shrink-0" {...input} />
      <span>{label}</span>
    </label>
  );
}
