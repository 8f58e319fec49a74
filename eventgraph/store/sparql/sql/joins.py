"""Joins, OPTIONAL, UNION, MINUS and EXISTS. Each looks its right side up for the row on its left."""

from collections.abc import Sequence

from sqlalchemy import and_, exists, null, or_, union_all

from eventgraph.store.backends.base import Sql
from eventgraph.store.sparql.algebra import Expression, Join, LeftJoin, Minus, Pattern, Select, Triple, Union, Var
from eventgraph.store.sparql.sql.blocks import Block, Unsupported
from eventgraph.store.sparql.sql.context import Context, Given, Scope, certain_terms, exported, imported
from eventgraph.store.sparql.sql.expressions import Expressions
from eventgraph.store.sparql.sql.values import Constant, Term, alike


def join(context: Context, pattern: Join, block: Block, given: Given, conditions: Sequence[Expression] = ()) -> Scope:
    scope: Scope = {}
    for part in context.planner.order(pattern, given.known, conditions):
        scope = context.merged(block, scope, _linked(context, part, block, given, scope))
    return scope


def left_join(context: Context, pattern: LeftJoin, block: Block, given: Given) -> Scope:
    left = context.compile(pattern.inner, block, given)
    inner = Block()
    right = _linked(context, pattern.right, inner, Given(outer=given.outer), left)
    both = context.merged(inner, left, right)
    inner.conditions += expressions(context, both, given).conditions(pattern.conditions)
    wanted = context.needed(right, pattern.right, pattern.conditions)
    new = {each: value for each, value in wanted.items() if each not in left or not left[each].is_certain}
    is_one_table = isinstance(pattern.right, Triple | Select) and new.keys().isdisjoint([*left, *given.outer])
    if is_one_table and inner.tables is not None:
        block.left_join(inner.tables, inner.conditions)
        columns = exported(new)
    else:
        source, columns = context.subquery(inner.select(exported(new)), is_lateral=True)
        block.left_join(source)
    return left | {v: context.either(left.get(v), value) for v, value in imported(new, columns, True).items()}


def minus(context: Context, pattern: Minus, block: Block, given: Given) -> Scope:
    left = context.compile(pattern.inner, block, given)
    inner = Block()
    right = _linked(context, pattern.right, inner, Given(outer=given.outer), left)
    graph = {pattern.graph} if isinstance(pattern.graph, Var) else set()
    if shared := sorted((left.keys() & right.keys()) - graph):
        context.merged(inner, left, right)
        inner.conditions.append(or_(*(and_(left[each].is_bound, right[each].is_bound) for each in shared)))
        block.conditions.append(~exists(inner.select([])))
    return left


def union(context: Context, pattern: Union, block: Block, given: Given) -> Scope:
    return _united(context, [(part, Block(), given) for part in pattern.parts], block, given)


def expressions(context: Context, scope: Scope, given: Given) -> Expressions:
    visible = {**given.outer, **scope}

    def has_solution(pattern: Pattern) -> Sql:
        block = Block()
        context.merged(block, visible, context.compile(pattern, block, Given(outer=visible)))
        return exists(block.select([]))

    return Expressions(context, visible, has_solution)


def _linked(context: Context, part: Pattern, block: Block, given: Given, left: Scope) -> Scope:
    """The right side of a join, narrowed by what the left side binds."""
    given = given.knowing(left)
    known = {variable for variable, value in given.known.items() if not isinstance(value, Constant)}
    loose = [variable for variable in part.possible if variable in left and variable not in given.known]
    if not loose or not known.isdisjoint(part.possible) or isinstance(part, Select):
        return context.compile(part, block, given)
    value = left[loose[0]]
    if not isinstance(value, Term):
        raise Unsupported  # no index leads from a computed value to its quads
    # All that links the sides may be unbound. Where it is not, the right side can still be looked up.
    bound, unbound = Block(), Block()
    bound.conditions.append(value.id.is_not(null()))
    unbound.conditions.append(value.id.is_(null()))
    assumed = given.knowing({loose[0]: value.over(iter(value.columns), True)})
    return _united(context, [(part, bound, assumed), (part, unbound, given)], block, given, refers_back=True)


def _united(
    context: Context,
    branches: Sequence[tuple[Pattern, Block, Given]],
    block: Block,
    given: Given,
    refers_back: bool = False,
) -> Scope:
    scopes = [context.compile(*branch) for branch in branches]
    for scope, (_, branch, known) in zip(scopes, branches, strict=True):
        context.merged(branch, known.hints, certain_terms(scope))
    variables = dict.fromkeys(variable for scope in scopes for variable in scope)
    is_certain = {each: all(each in scope and scope[each].is_certain for scope in scopes) for each in variables}
    hinted: Scope = {
        each: given.hints[each]
        for each in variables
        if each in given.hints and all(each in certain_terms(scope) for scope in scopes)
    }
    shapes: Scope = {}
    rows: list[list[Sql]] = [[] for _ in scopes]
    for variable in (each for each in variables if each not in hinted):
        same = alike([scope[variable] for scope in scopes if variable in scope], context.dialect)
        shapes[variable] = same[0].over(iter(same[0].columns), is_certain[variable])
        for row, scope in zip(rows, scopes, strict=True):
            row += same.pop(0).columns if variable in scope else shapes[variable].nulls
    refers_back |= any(not isinstance(given.hints[each], Constant) for each in variables if each in given.hints)
    united = union_all(*(branch.select(row) for (_, branch, _), row in zip(branches, rows, strict=True)))
    source, columns = context.subquery(united, refers_back and block.tables is not None)
    block.join(source)
    return hinted | imported(shapes, columns)
