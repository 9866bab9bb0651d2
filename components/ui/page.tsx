import type { ReactNode } from "react";

const WIDTHS = { narrow: "max-w-lg", medium: "max-w-4xl", wide: "max-w-7xl" };

type PageProps = {
  title: ReactNode;
  lead?: ReactNode;
  actions?: ReactNode;
  width?: keyof typeof WIDTHS;
  children?: ReactNode;
};

export function Page({ title, lead, actions, width = "medium", children }: PageProps) {
  return (
    <div className={`mx-auto flex w-full flex-col gap-5 px-4 py-6 ${WIDTHS[width]}`}>
      <div className="flex flex-wrap items-start justify-between gap-3">
        <div className="min-w-0 flex-1 basis-72">
          <h1 className="text-xl font-semibold tracking-tight wrap-anywhere">{title}</h1>
          {lead && <p className="mt-1 max-w-3xl text-muted wrap-anywhere">{lead}</p>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2 print:hidden">{actions}</div>}
      </div>
      {children}
    </div>
  );
}

type SectionProps = { id?: string; title: string; lead?: ReactNode; children?: ReactNode };

export function Section({ id, title, lead, children }: SectionProps) {
  return (
    <section id={id} aria-label={title} className="card flex min-w-0 break-inside-avoid flex-col gap-3 p-4">
      <div>
        <h2 className="text-base font-semibold">{title}</h2>
        {lead && <p className="mt-0.5 text-muted">{lead}</p>}
      </div>
      {children}
    </section>
  );
}
