/** A stored secret must not follow such a move, or it could be read back on a server of one's own. */
export function movesHost(from: string, to: string | undefined): boolean {
  return to !== undefined && new URL(to).origin !== new URL(from).origin;
}
