// An invitation's link proves nothing about an address, so an address may have several accounts: at most one
// that is proved, and any number that are provisional. Their passwords differ, and that tells them apart.
import { hashPassword, hashSettings } from "@/lib/base/crypto/password";
import { ApiError } from "@/lib/base/wire/error";
import { db, now, type Db, type User } from "@/lib/db/client";

/** `id` leaves out one account: the one whose password is being replaced. */
type Address = { email: string; id?: number };

/** Keeps out every other change to who holds an account. Take it before any workspace's lock. */
export async function lockAccounts(tx: Db): Promise<void> {
  await tx.instance.update({ where: { id: 1 }, data: { id: 1 } });
}

export function provedUser(from: Db, email: string): Promise<User | null> {
  return from.user.findFirst({ where: { email, provisional: false } });
}

/** The password hash of any one of the address's accounts. */
export async function anyHashAt(from: Db, { email, id }: Address): Promise<string | null> {
  const where = { email, id: { not: id }, passwordHash: { not: null } };
  return (await from.user.findFirst({ where }))?.passwordHash ?? null;
}

/** An address's accounts share a salt, so signing in costs one hash however many somebody makes. */
export async function hashAt(address: Address, password: string): Promise<string> {
  return hashPassword(password, await anyHashAt(db(), address));
}

export function userWithHash(from: Db, { email, id }: Address, passwordHash: string): Promise<User | null> {
  return from.user.findFirst({ where: { email, id: { not: id }, passwordHash } });
}

export function accountChanged(): ApiError {
  return new ApiError(409, "password_changed", "The account changed meanwhile. Try again.");
}

/** To be called under `lockAccounts`, before a hash from `hashAt` is stored. */
export async function requireDistinctHash(tx: Db, address: Address, passwordHash: string): Promise<void> {
  const other = await anyHashAt(tx, address);
  if (other && hashSettings(other) !== hashSettings(passwordHash)) throw accountChanged();
  if (await userWithHash(tx, address, passwordHash)) {
    throw new ApiError(409, "password_in_use", `Another account of ${address.email} has this password.`);
  }
}

/** To be called under `lockAccounts`. */
export async function createUser(
  tx: Db,
  email: string,
  name: string | undefined,
  passwordHash: string | null,
  { provisional = false }: { provisional?: boolean } = {},
): Promise<User> {
  if (await provedUser(tx, email)) {
    throw new ApiError(409, "account_exists", `${email} already has an account. Sign in with that one.`);
  }
  if (passwordHash) await requireDistinctHash(tx, { email }, passwordHash);
  return tx.user.create({
    data: { email, name: name ?? email, passwordHash, provisional, createdAt: now() },
  });
}
