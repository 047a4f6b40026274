import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { usePagedList } from "@/components/data/use-paged-list";
import { useViewer } from "@/components/shell/viewer";
import { FormDialog } from "@/components/ui/dialog";
import { ConfirmButton, DialogButton } from "@/components/ui/dialog-button";
import type { FormValues } from "@/components/ui/form";
import { Section } from "@/components/ui/page-header";
import { Paged } from "@/components/ui/states";
import { Table, type Column } from "@/components/ui/table";

interface RegistryProps<Row> {
  title: string;
  description: string;
  noun: string;
  path: string;
  /** What follows from removing one. */
  removal: string;
  columns: Column<Row>[];
  fields: (old?: Row) => ReactNode;
  read: (values: FormValues) => object;
  /** Comes before Edit and Remove, for every role. */
  action: (row: Row) => ReactNode;
}

/** The servers that a way in forwards to: admins edit them, and developers read. */
export function Registry<Row extends { id: number; name: string }>(props: RegistryProps<Row>): ReactNode {
  const { title, description, noun, path, removal, columns, fields, read, action } = props;
  const writes = useViewer().may("integrations:write");
  const list = usePagedList<Row>(["config"], path);

  const form = (close: () => void, old?: Row): ReactNode => (
    <FormDialog
      title={old ? `Edit ${old.name}` : `Add ${noun}`}
      submit="Save"
      onSubmit={async (values) =>
        old ? api.put(`${path}/${old.id}`, read(values)) : api.post(path, read(values))
      }
      onClose={close}
    >
      {fields(old)}
    </FormDialog>
  );
  const actions = (row: Row): ReactNode => (
    <>
      {action(row)}
      {writes && (
        <>
          <DialogButton variant="ghost" size="small" dialog={(close) => form(close, row)}>
            Edit
          </DialogButton>
          <ConfirmButton
            label="Remove"
            title={`Remove ${row.name}?`}
            description={removal}
            onConfirm={() => api.delete(`${path}/${row.id}`)}
          />
        </>
      )}
    </>
  );
  return (
    <Section
      title={title}
      description={description}
      actions={
        writes && (
          <DialogButton dialog={form}>
            <Plus /> Add {noun}
          </DialogButton>
        )
      }
    >
      <Paged
        list={list}
        empty={
          <p className="card p-4 text-muted">
            None yet. {writes ? "Add one to start." : "An admin can add one."}
          </p>
        }
      >
        {(rows) => (
          <Table label={title} rows={rows} rowKey={({ id }) => id} columns={columns} actions={actions} />
        )}
      </Paged>
    </Section>
  );
}

export function NameAndUrl({ name, url }: { name: string; url: string }): ReactNode {
  return (
    <>
      <span className="font-medium">{name}</span>
      <p className="text-xs text-muted">{url}</p>
    </>
  );
}
