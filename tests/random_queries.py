"""Seeded random data, and queries over it that use every operator."""

from rdflib import XSD, BNode, Literal, URIRef

NODES, PREDICATES, GRAPHS = (
    [URIRef(f"urn:t:{letter}{n}") for n in range(size)] for letter, size in (("n", 6), ("p", 3), ("g", 3))
)
VALUE = URIRef("urn:t:value")
LITERALS = [
    *map(Literal, (0, 2, -7, 40, "", "Oil", "oil price", "Éa", True)),
    *(Literal(text, datatype=XSD.decimal) for text in ("0.5", "-2.25")),
    *(Literal(text, datatype=XSD.dateTime) for text in ("2024-03-05T00:00:00", "1969-12-31T23:59:59")),
    Literal("oil", "en"),
]
BOUNDS = ("2", "0.5", LITERALS[5].n3(), LITERALS[11].n3())


def random_quads(random):
    """Some triples are in two graphs."""
    links = [tuple(map(random.choice, ([*NODES, BNode("b")], PREDICATES, NODES, GRAPHS))) for _ in range(45)]
    return links + [(random.choice(NODES), VALUE, literal, random.choice(GRAPHS)) for literal in LITERALS * 2]


class QueryMaker:
    def __init__(self, random):
        self._random, self._bound = random, 0

    def _one(self, *options):
        option = self._random.choice(options)
        return option() if callable(option) else option

    def _node(self):
        return self._one("?a", "?a", "?b", "?b", "?c", self._random.choice(NODES).n3())

    def _path(self, with_closures):
        p, q = (each.n3() for each in self._random.sample(PREDICATES, 2))
        closures = [f"{p}*", f"{p}+", f"{p}?", f"{p}/{q}*", f"({p}|^{q})+", f"({p}/{q})*", f"({p}+/{q})+"]
        return self._one(
            p, p, q, q, "?p", f"^{p}", f"{p}/{q}", f"!({p}|{q})", f"^!({p}|{q})", *closures * with_closures
        )

    def _triples(self, with_closures=True):
        links = (f"{self._node()} {self._path(with_closures)} {self._node()} ." for _ in range(self._one(1, 1, 2)))
        return " ".join(links) + self._one("", "", f" ?a {VALUE.n3()} ?v .", f" ?b {VALUE.n3()} ?w .")

    def _operand(self, depth=1):
        def inner():
            return self._operand(depth - 1)

        if not depth or self._random.random() < 0.5:
            return self._one("?v", "?v", "?w", "?a", "?c", self._random.choice(LITERALS).n3(), "3", '"o"')
        return self._one(
            lambda: f"({inner()} {self._one('+', '*')} {self._one('?w', '2', '0.5')})",
            lambda: f"{self._one('LCASE', 'UCASE', 'STRLEN', 'ABS', 'YEAR', 'LANG', 'DATATYPE', 'ROUND')}({inner()})",
            lambda: f"COALESCE({inner()}, {inner()})",
            lambda: f"IF({self._condition(0)}, {inner()}, {inner()})",
            lambda: f'CONCAT(STR({self._one("?a", "?v")}), "-")',
            lambda: f"SUBSTR({inner()}, 2, 3)",
        )

    def _condition(self, depth=1):
        simple = (
            lambda: f"{self._operand(depth)} {self._one('=', '!=')} {self._operand(depth)}",
            lambda: f"{self._operand(depth)} {self._one('<', '>')} {self._one(*BOUNDS)}",
            lambda: f"{self._one('CONTAINS', 'STRSTARTS', 'STRENDS')}({self._operand(depth)}, {self._operand(0)})",
            lambda: f'REGEX({self._operand(depth)}, "^[oé]", "i")',
            lambda: f"{self._one('BOUND', 'isIRI', 'isNUMERIC', 'isLITERAL')}({self._one('?v', '?c')})",
            lambda: f"{self._one('?a', '?v')} IN ({NODES[1].n3()}, {self._one(NODES[2].n3(), '2')})",
        )
        compound = (
            lambda: f"({self._condition(0)}) {self._one('&&', '||')} !({self._condition()})",
            lambda: f"{self._one('', 'NOT')} EXISTS {{ {self._triples()} FILTER ({self._condition(0)}) }}",
        )
        return self._one(*simple, *compound * depth)

    def _aggregate(self):
        return self._one(
            "COUNT(*)", "COUNT(DISTINCT ?b)", "COUNT(?v)", "SUM(?v)", "SUM(IF(isIRI(?a), 1, 0.5))", "MIN(STR(?b))"
        )

    def _fresh(self):
        self._bound += 1
        return f"?x{self._bound}"

    def _group(self, depth):
        def inner():
            return f"{{ {self._group(depth - 1)} }}"

        extras = (
            lambda: f"OPTIONAL {inner()}",
            lambda: f"OPTIONAL {{ {self._triples()} FILTER ({self._condition()}) }}",
            lambda: f"MINUS {inner()}",
            lambda: f"{inner()} UNION {inner()}",
            lambda: f"FILTER ({self._condition()})",
            lambda: f"FILTER NOT EXISTS {{ {self._triples()} }}",
            lambda: f"BIND ({self._one(self._operand, self._condition)} AS {self._fresh()})",
            lambda: f"GRAPH {self._one('?g', GRAPHS[0].n3())} {{ {self._triples(False)} }}",
            lambda: f"{{ SELECT {self._one('', 'DISTINCT')} ?a ?v {inner()} }}",
            lambda: f"{{ SELECT ?a ({self._aggregate()} AS {self._fresh()}) {inner()} GROUP BY ?a }}",
            f"VALUES ?b {{ {NODES[0].n3()} {NODES[1].n3()} }}",
            f"VALUES (?a ?v) {{ ({NODES[0].n3()} UNDEF) (UNDEF 2) ({NODES[1].n3()} 'new') }}",
            self._triples,
        )
        count = self._random.randint(0, 2) if depth else 0
        return " ".join([self._triples(), *(self._one(*extras) for _ in range(count))])

    def query(self):
        group = self._group(2)
        return f"SELECT {self._one('', '', 'DISTINCT')} ?a ?b ?c ?p ?g ?v ?w ?x1 ?x2 ?x3 {{ {group} }}"
