export function Problem({ children }: { children: string }) {
  return <p className="rounded-lg bg-warning-soft px-3 py-2 text-sm text-warning">{children}</p>;
}
