import asyncio
import functools
import inspect
import ssl
import time
from contextlib import AsyncExitStack, ExitStack
from typing import Any, TypeVar

import httpx

from ._errors import ProtocolError, RequestError
from ._steps import Notify, Pause, Send, Step, Steps

T = TypeVar("T")
Answer = tuple[int, bytes] | str

MAX_REPLY_BYTES = 64 * 1024 * 1024
_LATE = "no answer came in time"


@functools.cache
def _tls() -> ssl.SSLContext:
    """Loading the certificates takes longer than judging a call."""
    return httpx.create_ssl_context()


def _request(step: Send) -> dict[str, Any]:
    return {
        "method": "GET" if step.body is None else "POST",
        "url": step.url,
        "content": step.body,
        "headers": step.headers,
        "timeout": step.seconds,
        "follow_redirects": False,
    }


def _append(body: bytearray, chunk: bytes) -> None:
    body.extend(chunk)
    if len(body) > MAX_REPLY_BYTES:
        raise ProtocolError("The reply is larger than any that Holdpoint sends. Check HOLDPOINT_URL.")


def _cause(error: Exception) -> str:
    is_late = isinstance(error, httpx.TimeoutException | TimeoutError)
    return _LATE if is_late else f"the connection failed ({type(error).__name__})"


def _send(client: httpx.Client, step: Send) -> Answer:
    # httpx times each read, not the whole request.
    ends = time.monotonic() + step.seconds
    body = bytearray()
    try:
        with client.stream(**_request(step)) as response:
            for chunk in response.iter_bytes():
                _append(body, chunk)
                if time.monotonic() > ends:
                    return _LATE
            return response.status_code, bytes(body)
    except httpx.HTTPError as error:
        return _cause(error)


async def _send_async(client: httpx.AsyncClient, step: Send) -> Answer:
    body = bytearray()
    try:
        async with asyncio.timeout(step.seconds), client.stream(**_request(step)) as response:
            async for chunk in response.aiter_bytes():
                _append(body, chunk)
            return response.status_code, bytes(body)
    except (httpx.HTTPError, TimeoutError) as error:
        return _cause(error)


def _perform(client: httpx.Client, step: Step) -> Answer | None:
    match step:
        case Send():
            return _send(client, step)
        case Pause(seconds):
            time.sleep(seconds)
        case Notify(callback, option):
            if inspect.iscoroutine(result := callback()):
                result.close()
                raise RequestError(f"{option} is async, so it works only with async calls.")
    return None


class _AsyncPerformer:
    def __init__(self, client: httpx.AsyncClient) -> None:
        self._client = client
        self._cancellation: asyncio.CancelledError | None = None

    def raise_if_cancelled(self) -> None:
        cancellation, self._cancellation = self._cancellation, None
        if cancellation:
            raise cancellation

    async def perform(self, step: Step) -> Answer | None:
        self.raise_if_cancelled()
        match step:
            case Send(finish=False):
                return await _send_async(self._client, step)
            case Send():
                sending = asyncio.create_task(_send_async(self._client, step))
                try:
                    return await asyncio.shield(sending)
                except asyncio.CancelledError as cancellation:
                    self._cancellation = cancellation
                    return await sending
            case Pause(seconds):
                await asyncio.sleep(seconds)
            case Notify(callback):
                if inspect.isawaitable(result := callback()):
                    await result
        return None


class Runner:
    """Without a client of the caller's, each call has its own, so none outlives a fork or an event loop."""

    def __init__(self, client: httpx.Client | None, async_client: httpx.AsyncClient | None) -> None:
        self._client = client
        self._async_client = async_client

    def run(self, steps: Steps[T]) -> T:
        with ExitStack() as stack:
            client = self._client or stack.enter_context(httpx.Client(verify=_tls()))
            try:
                step = next(steps)
                while True:
                    try:
                        result = _perform(client, step)
                    except BaseException as error:
                        step = steps.throw(error)
                    else:
                        step = steps.send(result)
            except StopIteration as end:
                value: T = end.value
                return value

    async def run_async(self, steps: Steps[T]) -> T:
        async with AsyncExitStack() as stack:
            client = self._async_client or httpx.AsyncClient(verify=_tls())
            if not self._async_client:
                await stack.enter_async_context(client)
            performer = _AsyncPerformer(client)
            try:
                step = next(steps)
                while True:
                    try:
                        result = await performer.perform(step)
                    except GeneratorExit:
                        raise
                    except BaseException as error:
                        step = steps.throw(error)
                    else:
                        step = steps.send(result)
            except StopIteration as end:
                value: T = end.value
                return value
            finally:
                performer.raise_if_cancelled()
