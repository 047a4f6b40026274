import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { usePagedList } from "@/components/data/use-paged-list";
import { useViewer } from "@/components/data/viewer";
import { ConfirmButton, FormDialog } from "@/components/form/form-dialog";
import { DialogButton } from "@/components/ui/dialog-button";
import { Section } from "@/components/ui/page-header";
import { Paged } from "@/components/ui/states";
import { Table, type Column } from "@/components/ui/table";

interface RegistryProps<Row, Values> {
  title: string;
  description: string;
  noun: string;
  path: string;
  /** What follows from removing one. */
  removal: string;
  columns: Column<Row>[];
  fields: (old?: Row) => ReactNode;
  /** The form of a new one. It also has the write-only fields, which a row lacks. */
  blank: Values;
  body: (values: Partial<Values>) => object;
  /** Comes before Edit and Remove, for every role. */
  action: (row: Row) => ReactNode;
}

/** The servers that a way in forwards to: admins edit them, and developers read. */
export function Registry<Row extends { id: number; name: string }, Values extends object>(
  props: RegistryProps<Row, Values>,
): ReactNode {
  const { title, description, noun, path, removal, columns, fields, blank, body, action } = props;
  const writes = useViewer().may("integrations:write");
  const list = usePagedList<Row>(["config"], path);

  const form = (close: () => void, old?: Row): ReactNode => (
    <FormDialog
      title={old ? `Edit ${old.name}` : `Add ${noun}`}
      submit="Save"
      present={{ ...blank, ...old }}
      draftId={`${noun} ${old?.id ?? "new"}`}
      onSubmit={async ({ values, changes, expected }) =>
        old ? api.put(`${path}/${old.id}`, { ...body(changes), expected }) : api.post(path, body(values))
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
