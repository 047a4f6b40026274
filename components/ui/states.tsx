import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { PagedList } from "@/components/data/use-paged-list";
import { Button } from "./button";
import { ErrorNotice } from "./notice";

export function Loading(): ReactNode {
  return (
    <div role="status" aria-label="Loading" className="card space-y-3 p-5">
      {["w-1/4", "w-3/4", "w-1/2"].map((width) => (
        <div key={width} className={`h-4 rounded bg-sunken motion-safe:animate-pulse ${width}`} />
      ))}
    </div>
  );
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  description?: ReactNode;
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, description, children }: EmptyProps): ReactNode {
  return (
    <div className="card flex flex-col items-center px-4 py-10 text-center">
      <Icon className="mb-3 size-10 rounded-xl border bg-sunken p-2.5 text-muted" />
      <p className="font-semibold">{title}</p>
      {description && <p className="mt-1 max-w-md text-muted">{description}</p>}
      {children && <div className="mt-5 flex w-full max-w-2xl flex-col items-center gap-5">{children}</div>}
    </div>
  );
}

interface LoadedProps<T> {
  query: { data: T | undefined; error: Error | null; refetch: () => unknown };
  children: (data: T) => ReactNode;
}

/** Draws a query's loading and error states. Data already shown stays when a refetch fails. */
export function Loaded<T>({ query, children }: LoadedProps<T>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return <Loading />;
  return (
    <div className="card flex flex-col items-center gap-4 px-4 py-10">
      <ErrorNotice error={query.error} />
      <Button onClick={() => query.refetch()}>Try again</Button>
    </div>
  );
}

interface PagedProps<T> {
  list: PagedList<T>;
  empty: ReactNode;
  children: (rows: T[]) => ReactNode;
}

export function Paged<T>({ list, empty, children }: PagedProps<T>): ReactNode {
  return (
    <Loaded query={list}>
      {(rows) => (
        <div className="flex flex-col gap-3">
          {rows.length === 0 ? empty : children(rows)}
          <ErrorNotice error={list.error} />
          {list.hasMore && (
            <Button className="self-center" disabled={list.loadingMore} onClick={list.loadMore}>
              Show more
            </Button>
          )}
        </div>
      )}
    </Loaded>
  );
}
