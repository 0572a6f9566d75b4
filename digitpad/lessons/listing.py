"""The source of a function in `algorithms/`, shortened to fit on a projector."""

import ast
import inspect
import io
import tokenize
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

Function = Callable[..., Any]


class SourceLine(NamedTuple):
    number: int  # in its file
    text: str
    role: str  # what it assigns to, or else "def", "return", "if" or "for"


@cache
def listing(function: Function) -> list[SourceLine]:
    """Without its docstring, comments, annotations, and the lines that refuse bad input."""
    module = inspect.getmodule(function)
    assert module and module.__file__
    source = Path(module.__file__).with_suffix(".py").read_text("utf-8")  # a bundle may say .pyc
    [definition] = (
        node
        for node in ast.parse(source).body
        if isinstance(node, ast.FunctionDef) and node.name == function.__name__
    )
    for argument in definition.args.args:
        argument.annotation = None
    signature = f"def {definition.name}({ast.unparse(definition.args)}):"
    lines = [SourceLine(definition.lineno, signature, "def")]
    texts = _without_comments(source)
    for node in ast.walk(definition):
        if isinstance(node, ast.stmt) and (role := _role(node)):
            lines.append(SourceLine(node.lineno, texts[node.lineno - 1], role))
    return sorted(lines)


def _role(statement: ast.stmt) -> str:
    match statement:
        case ast.Assign(targets=[target]) | ast.AugAssign(target=target):
            return ast.unparse(target).strip("()")
        case ast.FunctionDef() | ast.Raise() | ast.Expr(value=ast.Constant()):
            return ""
    return type(statement).__name__.lower()


def _without_comments(source: str) -> list[str]:
    texts = source.splitlines()
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT:
            number, column = token.start
            texts[number - 1] = texts[number - 1][:column].rstrip()
    return texts
