"""Tells a failure of the database or the disk, which may pass, from a fault in the code."""

import errno

from django.db import DatabaseError, InterfaceError, InternalError, OperationalError

BODY_ERROR = "twe.body_error"
"""The key in `request.META` of whatever kept the server from receiving the body."""

INSUFFICIENT_PRIVILEGE = "42501"
OUT_OF_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EMFILE, errno.ENFILE}
UNWRITABLE = {errno.EROFS, errno.EIO}


def is_outage(error: BaseException | None) -> bool:
    """Down, full, read-only or corrupt."""
    if isinstance(error, OSError):
        return error.errno in OUT_OF_ROOM | UNWRITABLE
    return (
        isinstance(error, OperationalError | InterfaceError | InternalError)
        or type(error) is DatabaseError
        or getattr(error and error.__cause__, "sqlstate", None) == INSUFFICIENT_PRIVILEGE
    )
