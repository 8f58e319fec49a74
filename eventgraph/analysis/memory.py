"""What is worked out once for each state of a store."""

from collections.abc import Callable
from functools import wraps
from threading import Lock

from eventgraph.store.quads import SqlStore


def per_state[T](function: Callable[[SqlStore], T]) -> Callable[[SqlStore], T]:
    name, lock = f"{function.__module__}.{function.__name__}", Lock()

    @wraps(function)
    def remembered(store: SqlStore) -> T:
        if name not in store.memo:
            with lock:  # so that a server's threads do not all do it at once
                if name not in store.memo:
                    store.memo[name] = function(store)
        value: T = store.memo[name]
        return value

    return remembered
