import clsx from "clsx";
import type { ReactNode } from "react";

export interface Column<Row> {
  header: string;
  cell: (row: Row) => ReactNode;
  /** Such as "md:w-32". */
  className?: string;
}

interface TableProps<Row> {
  label: string;
  rows: Row[];
  rowKey: (row: Row) => string | number;
  columns: Column<Row>[];
  actions?: (row: Row) => ReactNode;
}

const CELL = "md:px-3 md:py-2.5 md:first:pl-4 md:last:pr-4";

/** On a phone each row becomes a stack of labelled values, so nothing scrolls sideways. */
export function Table<Row>({ label, rows, rowKey, columns, actions }: TableProps<Row>): ReactNode {
  return (
    <div className="card">
      <table aria-label={label} className="w-full text-left max-md:block">
        <thead className="border-b text-xs text-muted max-md:hidden">
          <tr>
            {columns.map(({ header, className }) => (
              <th key={header} className={clsx(CELL, "font-medium", className)}>
                {header}
              </th>
            ))}
            {actions && (
              <th className="relative">
                <span className="sr-only">Actions</span>
              </th>
            )}
          </tr>
        </thead>
        <tbody className="divide-y max-md:block">
          {rows.map((row) => (
            <tr key={rowKey(row)} className="align-baseline max-md:grid max-md:gap-1.5 max-md:p-4">
              {columns.map(({ header, cell }) => (
                <td
                  key={header}
                  data-label={header}
                  className={clsx(
                    CELL,
                    "items-baseline before:text-xs before:text-muted max-md:grid max-md:grid-cols-[5rem_minmax(0,1fr)] max-md:before:content-[attr(data-label)]",
                  )}
                >
                  <div className="wrap-anywhere">{cell(row)}</div>
                </td>
              ))}
              {actions && (
                <td className="md:w-px md:pr-2">
                  <div className="flex justify-end">{actions(row)}</div>
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
