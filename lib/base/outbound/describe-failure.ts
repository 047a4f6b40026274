const CAUSES: Record<string, string> = {
  ECONNREFUSED: "the connection was refused",
  ECONNRESET: "the connection was reset",
  UND_ERR_SOCKET: "the connection closed before the answer was complete",
  ENOTFOUND: "the host name was not found",
  EAI_AGAIN: "the host name could not be looked up",
  EHOSTUNREACH: "the host is unreachable",
  ENETUNREACH: "the network is unreachable",
  ETIMEDOUT: "the connection timed out",
  UND_ERR_CONNECT_TIMEOUT: "the connection timed out",
  UND_ERR_HEADERS_TIMEOUT: "no answer came in time",
  ERR_SSL_WRONG_VERSION_NUMBER: "the server does not speak TLS on that port",
  TimeoutError: "no answer came in time",
  AbortError: "the request was cancelled",
};

/** A short cause for people, in place of fetch's "fetch failed". */
export function describeFailure(error: unknown): string {
  if (typeof error !== "object" || error === null) return "the request failed";
  const { cause, code, name, message } = error as NodeJS.ErrnoException;
  const known = CAUSES[code ?? ""] ?? CAUSES[name];
  if (known) return known;
  if (cause) return describeFailure(cause);
  return message?.split("\n", 1)[0]?.slice(0, 200) || "the request failed";
}
