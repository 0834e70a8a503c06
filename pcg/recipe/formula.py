"""Metrics that are formulas over other metrics. simpleeval evaluates them on whole batches."""

from __future__ import annotations

import ast
import functools
import operator
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import simpleeval

from ..core.arrays import FloatArray
from ..core.errors import InputError, unknown

MAX_LENGTH = 500
MAX_OPERATIONS = 100
"""Each may nest, and Python's stack must hold them all."""

_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.FloorDiv: np.floor_divide,
    ast.Mod: np.mod,
    ast.Pow: np.float_power,
    ast.USub: np.negative,
    ast.UAdd: operator.pos,
    ast.Lt: lambda a, b: (a < b) * 1.0,
    ast.LtE: lambda a, b: (a <= b) * 1.0,
    ast.Gt: lambda a, b: (a > b) * 1.0,
    ast.GtE: lambda a, b: (a >= b) * 1.0,
    ast.Eq: lambda a, b: (a == b) * 1.0,
    ast.NotEq: lambda a, b: (a != b) * 1.0,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": np.abs,
    "sqrt": np.sqrt,
    "min": lambda *values: functools.reduce(np.minimum, values),
    "max": lambda *values: functools.reduce(np.maximum, values),
}
_SYNTAX = (ast.BinOp, ast.UnaryOp, ast.Compare, ast.Call, ast.Name, ast.Load, ast.Constant)


class Formula:
    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise InputError(f"a formula is at most {MAX_LENGTH} characters", "split it into two")
        try:
            self._tree = ast.parse(" ".join(text.split()), mode="eval").body
        except (SyntaxError, ValueError) as error:
            raise InputError(f"cannot read the formula {text!r}: {error.args[0]}") from None
        nodes = list(ast.walk(self._tree))
        # Each level of nesting takes a node that is neither a name nor a number.
        inner = (n for n in nodes if not isinstance(n, ast.Name | ast.Constant))
        if sum(isinstance(node, ast.expr) for node in inner) > MAX_OPERATIONS:
            raise InputError(
                f"a formula has at most {MAX_OPERATIONS} operations", "split it in two"
            )
        for node in nodes:
            _admit(node)
        called = [node.func for node in nodes if isinstance(node, ast.Call)]
        self.inputs = sorted({n.id for n in nodes if isinstance(n, ast.Name) and n not in called})

    def __call__(self, metrics: Mapping[str, FloatArray]) -> FloatArray:
        names = {name: metrics[name] for name in self.inputs}
        evaluator = simpleeval.SimpleEval(_OPERATORS, _FUNCTIONS, names)
        with np.errstate(all="ignore"):
            return np.asarray(evaluator.eval("", previously_parsed=self._tree), float)


def _admit(node: ast.AST) -> None:
    """Refuse all but arithmetic when the recipe is read, and not in the middle of a search."""
    allowed = isinstance(node, _SYNTAX) or type(node) in _OPERATORS
    if isinstance(node, ast.Constant):
        allowed = isinstance(node.value, int | float) and abs(node.value) < 1e300
        node.value = float(node.value) if allowed else node.value  # type: ignore[arg-type]
    elif isinstance(node, ast.BinOp | ast.UnaryOp):
        allowed = type(node.op) in _OPERATORS
    elif isinstance(node, ast.Compare):
        allowed = len(node.ops) == 1 and type(node.ops[0]) in _OPERATORS
    elif isinstance(node, ast.Call):
        name = ast.unparse(node.func)
        if name not in _FUNCTIONS:
            raise unknown("function", name, _FUNCTIONS)
        allowed = len(node.args) >= 2 if name in ("min", "max") else len(node.args) == 1
    if not allowed:
        raise InputError(
            f"{ast.unparse(node)!r} is not allowed in a formula",
            "use metrics, numbers, + - * / // % **, one comparison at a time, abs(x), sqrt(x), "
            "min(x, y) and max(x, y)",
        )
