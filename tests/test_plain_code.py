"""The rules of plain code that ruff cannot hold. It holds the others: see pyproject.toml."""

import ast
from collections import defaultdict
from pathlib import Path

import pytest

import kluster3d

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def modules():
    """Gives the syntax tree of every module of the game and of the makers of assets, by its path."""
    paths = [*(ROOT / "kluster3d").rglob("*.py"), *(ROOT / "models").rglob("*.py")]
    return {path.relative_to(ROOT).as_posix(): ast.parse(path.read_text("utf-8")) for path in sorted(paths)}


def is_written_out(value):
    """Tells `1, 2` and `np.array([1, 2])` from values that are made together, such as `range(2)`."""
    if isinstance(value, ast.Call) and value.args:
        return is_written_out(value.args[0])
    return isinstance(value, ast.Tuple | ast.List)


def lines_of_several_constants(tree):
    scopes = [tree, *(node for node in tree.body if isinstance(node, ast.ClassDef))]
    return [
        statement.lineno
        for scope in scopes
        for statement in scope.body
        if isinstance(statement, ast.Assign)
        and isinstance(statement.targets[0], ast.Tuple | ast.List)
        and is_written_out(statement.value)
    ]


def lines_of_conditions_as_statements(tree):
    return [
        node.lineno
        for node in ast.walk(tree)
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.IfExp | ast.BoolOp)
    ]


def classes_with_two_meanings(modules):
    """A stored schema may share the name of the value that it stores, and so may a class of the API."""
    homes = defaultdict(list)
    for path, tree in modules.items():
        if not path.startswith("kluster3d/") or path.startswith("kluster3d/formats/"):
            continue
        for node in tree.body:
            if not isinstance(node, ast.ClassDef) or node.name.startswith("_"):
                continue
            if not (path.startswith("kluster3d/api/") and node.name in kluster3d.__all__):
                homes[node.name].append(path)
    return {name: paths for name, paths in homes.items() if len(paths) > 1}


def places(modules, lines_of):
    return [f"{path}:{line}" for path, tree in modules.items() for line in lines_of(tree)]


def test_each_constant_has_a_line_of_its_own(modules):
    sample = ast.parse("A, B = 1, 2\nC, D = range(2)\nE, F = array([1, 2])")
    assert lines_of_several_constants(sample) == [1, 3]
    assert places(modules, lines_of_several_constants) == []


def test_no_conditional_expression_stands_as_a_statement(modules):
    sample = ast.parse("a() if b else c()\nd = a() if b else c()\nb and a()")
    assert lines_of_conditions_as_statements(sample) == [1, 3]
    assert places(modules, lines_of_conditions_as_statements) == []


def test_the_name_of_a_public_class_has_one_meaning(modules):
    second_loop = {"kluster3d/sound/loop.py": ast.parse("class Loop: ...")}
    assert "Loop" in classes_with_two_meanings(modules | second_loop)
    assert classes_with_two_meanings(modules) == {}
