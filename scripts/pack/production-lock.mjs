const FOLDER = "node_modules/";
const EXACT = /^\d+\.\d+\.\d+(?:-[\w.]+)?$/;

/** Where Node finds `name` from the package at `from`. */
function locate(packages, from, name) {
  const path = `${from && `${from}/`}${FOLDER}${name}`;
  if (path in packages) return path;
  if (from === "") return undefined;
  return locate(packages, from.slice(0, Math.max(0, from.lastIndexOf(`/${FOLDER}`))), name);
}

/** Optional peers are left out, as npm leaves them out. They are build tools, such as Prisma's command. */
function needsOf({ dependencies, optionalDependencies, peerDependencies = {}, peerDependenciesMeta }) {
  const peers = Object.entries(peerDependencies).filter(([name]) => !peerDependenciesMeta?.[name]?.optional);
  return { ...Object.fromEntries(peers), ...dependencies, ...optionalDependencies };
}

/** The paths of the packages that the root needs, and of those among them that something asks for by a range. */
function walk(packages, { withOptional }) {
  const reached = new Set([""]);
  const ranged = new Set();
  for (const from of reached) {
    for (const [name, wanted] of Object.entries(needsOf(packages[from]))) {
      const path = locate(packages, from, name);
      if (!path || (!withOptional && packages[from].optionalDependencies?.[name])) continue;
      reached.add(path);
      if (!EXACT.test(wanted)) ranged.add(path);
    }
  }
  return { reached, ranged };
}

/**
 * The lockfile without development packages or a registry's address. Its root also names, at the locked version, each
 * top-level package that a dependency asks for by a range.
 */
export function productionLock(lock) {
  const { reached, ranged } = walk(lock.packages, { withOptional: true });
  const required = walk(lock.packages, { withOptional: false }).reached;
  const { devDependencies: _devDependencies, ...root } = structuredClone(lock.packages[""]);
  const packages = { "": root };
  for (const path of Object.keys(lock.packages).filter((path) => path && reached.has(path))) {
    const { devOptional: _devOptional, peer: _peer, resolved: _resolved, ...entry } = lock.packages[path];
    packages[path] = required.has(path) ? entry : { ...entry, optional: true };
    const name = path.slice(FOLDER.length);
    if (ranged.has(path) && !name.includes(FOLDER))
      (root[required.has(path) ? "dependencies" : "optionalDependencies"] ??= {})[name] = entry.version;
  }
  return { ...lock, packages };
}
