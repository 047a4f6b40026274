import pLimit, { type LimitFunction } from "p-limit";
import { found } from "@/lib/base/wire/error";
import { announce, type Change, type Topic } from "./changes";
import { database, type Db, type Prisma, type Workspace } from "./client";
import { CommitFailed, DatabaseBusy, MAX_WAIT_MS } from "./failure";
import { insertRows } from "./insert-rows";
import { selectRows } from "./select-rows";

interface Rows {
  approval: Prisma.ApprovalCreateManyInput;
  shownArgs: Prisma.ShownArgsCreateManyInput;
  vote: Prisma.VoteCreateManyInput;
  totalEntry: Prisma.TotalEntryCreateManyInput;
  event: Prisma.EventCreateManyInput;
  auditEntry: Prisma.AuditEntryCreateManyInput;
  notice: Prisma.NoticeCreateManyInput;
  outboxMessage: Prisma.OutboxMessageCreateManyInput;
}

/** A transaction that holds one workspace's lock. */
export interface Tx {
  db: Db;
  /** The row as locked. Its audit head moves as entries are added. */
  workspace: Workspace;
  /** The database's clock, read after the lock. It judges every deadline. */
  now: Date;
  /** Adds a row at commit, in one statement with the table's other rows. Reads do not see it before. */
  insert: <Table extends keyof Rows>(table: Table, row: Rows[Table]) => void;
  /** Announces a change after commit. `config` also outdates the workspace's caches. */
  notify: (topic: Topic, approvalId?: string) => void;
}

export interface Write {
  db: Db;
  /** To lock several workspaces, go in the order of their ids. */
  lock: (workspaceId: number) => Promise<Tx>;
}

const SAVE_COUNTERS = `UPDATE "Workspace"
  SET "auditSeq" = $1, "auditHash" = $2, "configVersion" = $3, "holdsMade" = $4 WHERE "id" = $5`;

async function lockWorkspace(
  db: Db,
  workspaceId: number,
): Promise<{ tx: Tx; flush: () => Promise<Change[]> }> {
  const now = await database().lock(db, workspaceId);
  const workspace = found(
    (await selectRows(db, "workspace", workspaceId, "id", [workspaceId]))[0],
    "workspace",
  );
  const firstAuditSeq = workspace.auditSeq;
  const rows: Record<string, Record<string, unknown>[]> = {};
  const changes = new Map<string, Change>();

  const tx: Tx = {
    db,
    workspace,
    now,
    insert: (table, row) => void (rows[table] ??= []).push(row),
    notify: (topic, approvalId) => void changes.set(approvalId ?? topic, { workspaceId, topic, approvalId }),
  };
  const flush = async (): Promise<Change[]> => {
    for (const [model, data] of Object.entries(rows)) await insertRows(db, model as keyof Rows, data);
    const { auditSeq, auditHash } = workspace;
    const holdsMade = workspace.holdsMade + (rows.approval?.length ?? 0);
    if (auditSeq !== firstAuditSeq || changes.has("config") || rows.approval) {
      const configVersion = workspace.configVersion + Number(changes.has("config"));
      await database().run(db, SAVE_COUNTERS, auditSeq, auditHash, configVersion, holdsMade, workspaceId);
    }
    return [...changes.values()];
  };
  return { tx, flush };
}

/** The only way to write. It resolves after the commit. Nothing inside may wait on the network. */
export async function write<T>(
  work: (write: Write) => Promise<T> | T,
  since = performance.now(),
): Promise<T> {
  const { writer, queue, broadcast } = database();
  let changes: Change[] = [];
  let isCommitting = false;
  const transact = async (db: Db): Promise<T> => {
    const flushes: (() => Promise<Change[]>)[] = [];
    const lock = async (workspaceId: number): Promise<Tx> => {
      const { tx, flush } = await lockWorkspace(db, workspaceId);
      flushes.push(flush);
      return tx;
    };
    const result = await work({ db, lock });
    for (const flush of flushes) changes = changes.concat(await flush());
    await broadcast(db, changes);
    isCommitting = true;
    return result;
  };
  const result = await queue(() => {
    if (performance.now() - since > MAX_WAIT_MS) throw new DatabaseBusy();
    return writer.$transaction(transact, { maxWait: MAX_WAIT_MS, timeout: 30_000 });
  }).catch((error: unknown) => {
    throw isCommitting ? new CommitFailed(error) : error;
  });
  announce(changes);
  return result;
}

const turns = new Map<number, LimitFunction>();

/**
 * A workspace's writes queue here and not at its lock, so however many wait, they take one connection.
 * `since` is when the caller began to wait, on `performance.now()`.
 */
export function writeIn<T>(
  workspaceId: number,
  work: (tx: Tx) => Promise<T> | T,
  since = performance.now(),
): Promise<T> {
  const inTurn = turns.get(workspaceId) ?? pLimit(1);
  turns.set(workspaceId, inTurn);
  return inTurn(() => write(async ({ lock }) => work(await lock(workspaceId)), since));
}
