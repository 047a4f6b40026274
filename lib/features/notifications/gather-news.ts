import { db, type OutboxMessage } from "@/lib/db/client";
import { addresseesIn, NOTICE_PAGE } from "./addressees";
import { COUNTED, type News } from "./digest";

interface Gathering {
  messageId: number;
  memberId: number | null;
  first: number;
  last: number;
  byHold: Map<string, News>;
}

/** What each of these digests would say now, by its id. One pass over the notices serves them all. */
export async function gatherNews(
  workspaceId: number,
  messages: OutboxMessage[],
): Promise<Map<number, News[]>> {
  const all = messages.flatMap(({ id, memberId, firstNoticeId: first, lastNoticeId: last }): Gathering[] =>
    first === null || last === null ? [] : [{ messageId: id, memberId, first, last, byHold: new Map() }],
  );
  if (all.length === 0) return new Map();
  const address = await addresseesIn(workspaceId);
  for (let open = all, from = 0; open.length > 0;) {
    const gte = Math.max(from, Math.min(...open.map(({ first }) => first)));
    const notices = await db().notice.findMany({
      where: { workspaceId, routed: true, id: { gte, lte: Math.max(...open.map(({ last }) => last)) } },
      orderBy: { id: "asc" },
      take: NOTICE_PAGE,
    });
    for (const { noticeId, memberIds, ...news } of await address(notices)) {
      const told = new Set<number | null>(memberIds);
      for (const { memberId, first, last, byHold } of open)
        if (told.has(memberId) && noticeId >= first && noticeId <= last && byHold.size <= COUNTED)
          byHold.set(news.hold.id, news);
    }
    from = (notices.at(-1)?.id ?? Infinity) + 1;
    open = open.filter(({ last, byHold }) => last >= from && byHold.size <= COUNTED);
  }
  return new Map(all.map(({ messageId, byHold }) => [messageId, [...byHold.values()]]));
}
