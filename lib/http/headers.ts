import { CLIENT_ADDRESS_HEADER } from "@/lib/features/access/check-password";

export function bearerOf(request: Request): string | null {
  return /^Bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1] ?? null;
}

/** The server adds its own value last, after any that the client sent. */
export function clientAddressOf(request: Request): string {
  return request.headers.get(CLIENT_ADDRESS_HEADER)?.split(", ").at(-1) ?? "unknown";
}
