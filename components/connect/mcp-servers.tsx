import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { useViewer } from "@/components/data/viewer";
import { FormDialog } from "@/components/form/form-dialog";
import { ModeBadge, ModeField } from "@/components/policies/skill-mode";
import { DialogButton } from "@/components/ui/dialog-button";
import type { Column } from "@/components/ui/table";
import type { McpServerView } from "@/lib/integrations/mcp/server-view";
import { Health, ToolsButton } from "./mcp-health";
import { mcpServerBody, McpServerFields, NEW_MCP_SERVER } from "./mcp-server-fields";
import { NameAndUrl, Registry } from "./registry";

const COLUMNS: Column<McpServerView>[] = [
  { header: "Name", cell: ({ name, url }) => <NameAndUrl name={name} url={url} /> },
  { header: "Health", cell: (server) => <Health {...server} /> },
  { header: "Mode", cell: ({ mode }) => <ModeBadge mode={mode} /> },
];

function ModeButton({ name, mode }: McpServerView): ReactNode {
  const dialog = (close: () => void): ReactNode => (
    <FormDialog
      title={`Mode of ${name}`}
      description="The server is a skill of the same name. Policies lists it, and sets what reviewers see of its calls."
      submit="Save"
      present={{ mode }}
      onSubmit={({ values }) => api.post("firewall/skills", { name, ...values, expected: { mode } })}
      onClose={close}
    >
      <ModeField />
    </FormDialog>
  );
  return (
    useViewer().may("policies:write") && (
      <DialogButton variant="ghost" size="small" dialog={dialog}>
        Mode
      </DialogButton>
    )
  );
}

export function McpServers(): ReactNode {
  return (
    <Registry
      title="MCP servers"
      description="The gateway offers their tools. One that is down hides only its own."
      noun="server"
      path="firewall/mcp_servers"
      removal="Its tools leave the gateway, and its headers are erased."
      columns={COLUMNS}
      fields={(old) => <McpServerFields old={old} />}
      blank={NEW_MCP_SERVER}
      body={mcpServerBody}
      action={(server) => (
        <>
          <ToolsButton {...server} />
          <ModeButton {...server} />
        </>
      )}
    />
  );
}
