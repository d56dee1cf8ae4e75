"""A market as a results file holds it, and back. Reading one runs no code.

Its text reads like the call that makes it: `PrivateValues(bidders=4, values=uniform(0, 100))`. What has no
name in SciPy appears with a digest, as `table('…')` for a distribution, whose quantiles are in the `data`.
"""

import ast
import functools
import math
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import stats

from modernart_widget.classroom.results.record import letters
from modernart_widget.lab._numbers import Array
from modernart_widget.lab.distributions import Distribution, quantiles
from modernart_widget.lab.markets import (
    CommonValue,
    DrawnMarket,
    IndependentMarket,
    Market,
    PrivateCosts,
    PrivateValues,
    Wallet,
)

_LONGEST_CELL = 32_000  # Excel cuts a longer one
_DIGEST_LETTERS = 10
_DIGESTED = re.compile(rf"\w+\('([a-z]{{{_DIGEST_LETTERS}}})'\)")
_DRAWS = 50
_PROFITS = np.linspace(-1, 1, 40)
_CONSTANTS = {"true": True, "false": False, "inf": math.inf}
_MARKETS = {kind.__name__.lower(): kind for kind in (PrivateValues, PrivateCosts, CommonValue, Wallet)}


class Stored(NamedTuple):
    text: str
    data: str


@functools.lru_cache(maxsize=64)
def stored(market: Market) -> Stored:
    tables: dict[str, str] = {}

    def spelled(distribution: Distribution) -> str:
        if name := _named(distribution):
            return name
        tables[_digest(distribution)] = str(quantiles.table_of(distribution))
        return f"table('{_digest(distribution)}')"

    text = _text(market, spelled)
    data = " / ".join(f"{digest} {table}" for digest, table in tables.items())
    return Stored(text, data if len(data) <= _LONGEST_CELL else "")


@functools.lru_cache(maxsize=64)
def identity(market: Market) -> str:
    """The same for two markets just if they deal alike, however they were written."""
    return _DIGESTED.sub(r"\1", _text(market, _digest).lower())


def identity_of(text: str, data: str) -> str:
    market = market_from(text, data)
    return identity(market) if market else _DIGESTED.sub(r"\1", text.lower())


@functools.lru_cache(maxsize=256)
def is_vague(text: str) -> bool:
    """Whether other markets may have this text too: version 1 wrote `rv_histogram()` for any histogram."""
    return not _DIGESTED.search(text.lower()) and market_from(text) is None


def _text(market: Market, spelled: Callable[[Distribution], str]) -> str:
    parts = [f"bidders={market.bidders}"]
    if isinstance(market, DrawnMarket):
        draws = np.array(market._draw(np.random.default_rng(0), _DRAWS))
        parts.append(f"draw={_function(market._function, draws)}")
    elif isinstance(market, Wallet):
        parts.append(f"signals={spelled(market._distribution)}")
    elif isinstance(market, IndependentMarket):
        parts += _independent(market, spelled)
    else:
        return repr(market)
    return f"{type(market).__name__}({', '.join(parts)})"


def _independent(market: IndependentMarket, spelled: Callable[[Distribution], str]) -> Iterator[str]:
    first = {_digest(each): each for each in reversed(market._distributions)}
    names = {digest: spelled(each) for digest, each in first.items()}
    yield f"{market._signal_name}s={_by_seat([names[_digest(each)] for each in market._distributions])}"
    if any(market._risk_aversion):
        yield f"risk_aversion={_by_seat([f'{rho:.12g}' for rho in market._risk_aversion])}"
    if any(market._utilities):
        profits = _PROFITS * market._largest_profit()
        own = [_function(each.function, each(profits)) if each else "None" for each in market._utilities]
        yield f"utility={_by_seat(own)}"
    if market._demand > 1:
        yield f"demand={market._demand}{', flat=True' * market._flat}"


def _by_seat(texts: Sequence[str]) -> str:
    return texts[0] if len(set(texts)) == 1 else f"[{', '.join(texts)}]"


def _function(function: object, results: Array) -> str:
    name = str(getattr(function, "__name__", ""))
    digest = letters(repr(quantiles.steady(results, np.abs(results))), _DIGEST_LETTERS)
    return f"{name if name.isascii() and name.isidentifier() else 'function'}('{digest}')"


@functools.lru_cache(maxsize=1024)
def _digest(distribution: Distribution) -> str:
    return letters(str(quantiles.table_of(distribution)), _DIGEST_LETTERS)


def _named(distribution: Distribution) -> str | None:
    """Its call in SciPy, if it has one. The two commonest are known however they were made."""
    low, high = distribution.low, distribution.high
    if math.isfinite(high - low):
        guess = stats.uniform(low, high - low)
    else:
        below, above = distribution.ppf(stats.norm.cdf([-1, 1])).tolist()
        spread = float(f"{(above - below) / 2:.9g}")
        middle = round((above + below) / 2, 8 - math.floor(math.log10(spread))) if spread > 0 else 0
        guess = stats.norm(middle, spread if spread > 0 else 1)
    if _digest(Distribution(guess, "")) == _digest(distribution):
        return _call(guess)
    family = getattr(distribution.source, "dist", None)
    is_scipys = family is not None and type(family) is type(getattr(stats, str(family.name), None))
    return _call(distribution.source) if is_scipys else None


def _call(frozen: Any) -> str:
    shapes = re.findall(r"\w+", frozen.dist.shapes or "")
    defaults = {"loc": 0, "scale": 1}
    given = defaults | dict(zip([*shapes, *defaults], frozen.args, strict=False)) | frozen.kwds
    parts = [f"{given[name] + 0.0:.12g}" for name in shapes or defaults]
    parts += [f"{name}={given[name]:.12g}" for name in defaults if shapes and given[name] != defaults[name]]
    return f"{frozen.dist.name}({', '.join(parts)})"


@functools.lru_cache(maxsize=256)
def market_from(text: str, data: str = "") -> Market | None:
    """None if the file does not hold all of it, as with a function of the user's."""
    tables = dict(table.strip().partition(" ")[::2] for table in data.lower().split("/"))
    try:
        market = _built(ast.parse(text[:_LONGEST_CELL].lower(), mode="eval").body, tables)
    except (SyntaxError, ValueError, TypeError, ArithmeticError, RecursionError, MemoryError):
        return None
    return market if isinstance(market, Market) else None


def _built(node: ast.expr, tables: dict[str, str]) -> Any:
    match node:
        case ast.List(items):
            distinct = {ast.dump(item): item for item in items}  # like seats share what is worked out
            built = {key: _built(item, tables) for key, item in distinct.items()}
            return [built[ast.dump(item)] for item in items]
        case ast.Name(name) if name in _CONSTANTS:
            return _CONSTANTS[name]
        case ast.UnaryOp(ast.USub(), operand):
            return -_built(operand, tables)
        case ast.Call(ast.Attribute(ast.Name("np"), "float64" | "int64"), [number], []):
            return _built(number, tables)
        case ast.Call(ast.Name("table"), [ast.Constant(str(digest))], []):
            if letters(tables.get(digest, ""), _DIGEST_LETTERS) != digest:
                raise ValueError("The table is missing, or was changed.")
            return quantiles.from_text(tables[digest])
        case ast.Call(ast.Name(name), arguments, keywords):
            given = {str(each.arg): _built(each.value, tables) for each in keywords}
            return _made(name, [_built(argument, tables) for argument in arguments], given)
    return ast.literal_eval(node)


def _made(name: str, arguments: list[Any], keywords: dict[str, Any]) -> Any:
    match name, keywords:  # version 1 holds the reprs of SciPy's random variables
        case "uniform", {"a": low, "b": high}:
            return stats.uniform(low, high - low)
        case "normal", {"mu": mean, "sigma": spread}:
            return stats.norm(mean, spread)
    maker: Any = _MARKETS.get(name) or getattr(stats, name, None)
    if name not in _MARKETS and not isinstance(maker, stats.rv_continuous):
        raise ValueError(name)
    return maker(*arguments, **keywords)
