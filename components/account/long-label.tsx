/** The text of a button that holds a name, which may be wider than a phone. */
export const LongLabel = ({ children }: { children: string }) => (
  <span className="py-1 whitespace-normal wrap-anywhere">{children}</span>
);
