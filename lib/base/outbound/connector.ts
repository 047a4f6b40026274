import { lookup as resolve } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import { buildConnector } from "undici";
import { isAllowedAddress, isListedAddress, type Cidr } from "@/lib/base/addresses/allow-list";

const CONNECT_TIMEOUT_MS = 10 * 60_000;

/** Gives the reason for refusing an address, or null. */
type Guard = (ip: string) => string | null;

/** The socket connects to the very addresses judged here, so a name cannot be re-pointed in between. */
function guardedLookup(guard: Guard): LookupFunction {
  return (hostname, options, callback) => {
    resolve(hostname, { ...options, all: true }, (error, found) => {
      if (error) return callback(error, []);
      const permitted = found.filter(({ address }) => guard(address) === null);
      const [first] = permitted;
      if (!first) return callback(new Error(guard(found[0]?.address ?? hostname) ?? undefined), []);
      return options.all ? callback(null, permitted) : callback(null, first.address, first.family);
    });
  };
}

function guardedConnector(guard: Guard): buildConnector.connector {
  const connect = buildConnector({ lookup: guardedLookup(guard), timeout: CONNECT_TIMEOUT_MS });
  return (options, callback) => {
    // Node looks up nothing for an IP literal.
    const refusal = isIP(options.hostname) ? guard(options.hostname) : null;
    if (refusal === null) connect(options, callback);
    else queueMicrotask(() => callback(new Error(refusal), null));
  };
}

export function createConnector(allow: Cidr[]): buildConnector.connector {
  const secure = guardedConnector((ip) =>
    isAllowedAddress(ip, allow)
      ? null
      : `${ip} is not a public address; to reach it, add it to HOLDPOINT_OUTBOUND_ALLOW`,
  );
  const plain = guardedConnector((ip) =>
    isListedAddress(ip, allow)
      ? null
      : `${ip} is not in HOLDPOINT_OUTBOUND_ALLOW, which plain http:// requires`,
  );
  return (options, callback) => (options.protocol === "https:" ? secure : plain)(options, callback);
}
