"""The status and the message for each error."""

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from eventgraph.api.limits import BusyError
from eventgraph.api.media import NotAcceptableError
from eventgraph.errors import ModelError, NotFoundError, SizeLimitError, StoreError, TimeLimitError

_STATUSES = {
    NotFoundError: 404,
    NotAcceptableError: 406,
    SizeLimitError: 413,
    TimeLimitError: 503,
    BusyError: 503,
    StoreError: 503,
    ModelError: 503,
}


def failure(error: Exception) -> tuple[int, str]:
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    elif isinstance(error, RequestValidationError):
        faults = (f"{'.'.join(map(str, each['loc'][1:])) or 'body'}: {each['msg']}" for each in error.errors())
        status, message = 422, "; ".join(faults)
    else:
        status, message = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 400), str(error)
    return status, message.encode(errors="replace").decode()  # it may repeat half a surrogate pair
