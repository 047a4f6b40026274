import functools
from collections.abc import Callable, Collection
from typing import Unpack

import httpx

from ._approvals import Approvals
from ._call import Call
from ._decorator import F, decorator
from ._errors import Hold
from ._io import Runner
from ._options import Options, ambient, merge
from ._permit import Permit
from ._transport import Transport


class Holdpoint:
    """A connection, by default from HOLDPOINT_URL and HOLDPOINT_KEY, and default options for its calls."""

    def __init__(
        self,
        *,
        url: str | None = None,
        key: str | None = None,
        client: httpx.Client | None = None,
        async_client: httpx.AsyncClient | None = None,
        **defaults: Unpack[Options],
    ) -> None:
        self._approvals = Approvals(Transport(url, key))
        self._runner = Runner(client, async_client)
        self._defaults = merge(defaults)

    def guard(
        self, tool: str, *, ignore: Collection[str] = (), **options: Unpack[Options]
    ) -> Callable[[F], F]:
        """Decorates a function, so that each call of it is judged first and runs at most once.

        The parameters named in `ignore` reach the function without being judged.
        """
        return decorator(lambda: self, tool, ignore, options)

    def authorize(self, tool: str, arguments: object = None, **options: Unpack[Options]) -> Permit:
        """Returns only if the tool may run, waiting for a reviewer if the call is held."""
        return self._runner.run(self._call(tool, arguments, options).authorize())

    def submit(self, tool: str, arguments: object = None, **options: Unpack[Options]) -> Permit | Hold:
        """Asks without waiting. Keep a hold's id for `claim`."""
        return self._runner.run(self._call(tool, arguments, options).submit())

    def claim(
        self, approval_id: str, tool: str, arguments: object = None, **options: Unpack[Options]
    ) -> Permit:
        """Claims the approval of a call that `submit` was told is held, in any process. It does not wait."""
        return self._runner.run(self._call(tool, arguments, options).claim(approval_id))

    def is_pending(self, approval_id: str) -> bool:
        """Whether the hold still waits for a decision. It claims nothing."""
        return self._runner.run(self._approvals.is_pending(approval_id))

    async def authorize_async(
        self, tool: str, arguments: object = None, **options: Unpack[Options]
    ) -> Permit:
        return await self._runner.run_async(self._call(tool, arguments, options).authorize())

    async def submit_async(
        self, tool: str, arguments: object = None, **options: Unpack[Options]
    ) -> Permit | Hold:
        return await self._runner.run_async(self._call(tool, arguments, options).submit())

    async def claim_async(
        self, approval_id: str, tool: str, arguments: object = None, **options: Unpack[Options]
    ) -> Permit:
        return await self._runner.run_async(self._call(tool, arguments, options).claim(approval_id))

    async def is_pending_async(self, approval_id: str) -> bool:
        return await self._runner.run_async(self._approvals.is_pending(approval_id))

    def _guard_options(self, options: Options) -> Options:
        """For `guard` and adapters, which run the tool themselves and so can apply a reviewer's edits."""
        return merge({"accepts_edits": True}, self._defaults, options, ambient())

    def _options_for(self, call_id: str | None, options: Options, *, waits: bool) -> Options:
        """For adapters: the model's id for a call counts only if no option sets one."""
        given = self._guard_options(options)
        # A model repeats a call under a new id, which would not find the hold that was left open for it.
        if waits and not given.get("withdraw_at_deadline", True):
            return merge({"call_id": None}, given)
        return merge({"call_id": call_id} if call_id else {}, given)

    def _call(self, tool: str, arguments: object, options: Options) -> Call:
        return Call(self._approvals, self._runner, tool, arguments, merge(self._defaults, ambient(), options))


def guard(
    tool: str,
    *,
    url: str | None = None,
    key: str | None = None,
    ignore: Collection[str] = (),
    **options: Unpack[Options],
) -> Callable[[F], F]:
    """`Holdpoint.guard`. It reads the environment at the first call, so importing a module needs no key."""
    return decorator(functools.cache(lambda: Holdpoint(url=url, key=key)), tool, ignore, options)
