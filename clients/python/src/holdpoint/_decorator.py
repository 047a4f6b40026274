import functools
import inspect
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any, TypeVar, cast

from ._edits import require_whole
from ._errors import ProtocolError, RequestError
from ._options import Options, merge

if TYPE_CHECKING:
    from ._gate import Holdpoint

F = TypeVar("F", bound=Callable[..., Any])


class _Parameters:
    """Turns a function's arguments into the object that is judged, and back."""

    def __init__(self, function: Callable[..., Any], ignore: Collection[str]) -> None:
        self.signature = inspect.signature(function)
        parameters = self.signature.parameters
        ignored = {ignore} if isinstance(ignore, str) else set(ignore)
        if unknown := sorted(ignored - parameters.keys()):
            raise RequestError(f'ignore names "{unknown[0]}", which is not a parameter of the function.')
        # A plain function may have a real argument called "cls".
        is_method = getattr(function, "__qualname__", "").split(".")[-2:-1] not in ([], ["<locals>"])
        if is_method:
            ignored |= {"self", "cls"} & set(list(parameters)[:1])
        judged = [parameter for name, parameter in parameters.items() if name not in ignored]
        self._named = [each.name for each in judged if each.kind is not each.VAR_KEYWORD]
        self._rest = next((each.name for each in judged if each.kind is each.VAR_KEYWORD), None)

    def bind(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> inspect.BoundArguments:
        bound = self.signature.bind(*args, **kwargs)
        bound.apply_defaults()
        return bound

    def to_judge(self, bound: inspect.BoundArguments) -> dict[str, Any]:
        named = {name: bound.arguments[name] for name in self._named}
        rest: dict[str, Any] = bound.arguments[self._rest] if self._rest else {}
        if twice := sorted(named.keys() & rest.keys()):
            raise RequestError(f'Two arguments are called "{twice[0]}".')
        return named | rest

    def call(self, function: Callable[..., Any], bound: inspect.BoundArguments, judged: Any) -> Any:
        if not (isinstance(judged, dict) and judged.keys() >= set(self._named)):
            raise ProtocolError("The sanitised or edited arguments do not fit the function.")
        for name in self._named:
            annotation = self.signature.parameters[name].annotation
            require_whole(annotation, bound.arguments[name], judged[name], f"$.{name}")
        rest = dict(judged)
        bound.arguments.update({name: rest.pop(name) for name in self._named})
        if self._rest:
            bound.arguments[self._rest] = rest
        return function(*bound.args, **bound.kwargs)


def decorator(
    connect: Callable[[], "Holdpoint"], tool: str, ignore: Collection[str], defaults: Options
) -> Callable[[F], F]:
    if not isinstance(tool, str):
        raise RequestError('guard needs the name that rules see, as in @guard("db.write").')
    merge(defaults)

    def decorate(function: F) -> F:
        if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
            raise RequestError(f'"{tool}" is a generator, which has no one outcome. Use authorize() in it.')
        parameters = _Parameters(function, ignore)

        @functools.wraps(function)
        def guarded(*args: Any, **kwargs: Any) -> Any:
            bound = parameters.bind(args, kwargs)
            gate = connect()
            permit = gate.authorize(tool, parameters.to_judge(bound), **gate._guard_options(defaults))
            return permit.run(functools.partial(parameters.call, function, bound))

        @functools.wraps(function)
        async def guarded_async(*args: Any, **kwargs: Any) -> Any:
            bound = parameters.bind(args, kwargs)
            gate = connect()
            options = gate._guard_options(defaults)
            permit = await gate.authorize_async(tool, parameters.to_judge(bound), **options)
            return await permit.run_async(functools.partial(parameters.call, function, bound))

        is_async = any(map(inspect.iscoroutinefunction, (function, type(function).__call__)))
        return cast(F, guarded_async if is_async else guarded)

    return decorate
