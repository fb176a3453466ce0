"""The pointer's shape on an X server. python3-xlib 0.15 has no XFixes, so its two requests are spelled out here."""

from typing import Any

import numpy as np
from Xlib import error
from Xlib.protocol import rq

from screenbot.desktop.base import Cursor
from screenbot.desktop.cursor_shapes import cursor_named, cursor_pictured
from screenbot.geometry import Point

NAMES_VERSION = 2  # of XFixes; the first that gives a cursor's name


class _QueryVersion(rq.ReplyRequest):  # type: ignore[misc]
    _request = rq.Struct(rq.Card8("opcode"), rq.Opcode(0), rq.RequestLength(), rq.Card32("major"), rq.Card32("minor"))
    _reply = rq.Struct(rq.ReplyCode(), rq.Pad(1), rq.Card16("sequence_number"), rq.ReplyLength(), rq.Card32("major"))


class _GetCursorImageAndName(rq.ReplyRequest):  # type: ignore[misc]
    _request = rq.Struct(rq.Card8("opcode"), rq.Opcode(25), rq.RequestLength())
    _reply = rq.Struct(
        *(rq.ReplyCode(), rq.Pad(1), rq.Card16("sequence_number"), rq.ReplyLength(), rq.Pad(4)),
        *(rq.Card16("width"), rq.Card16("height"), rq.Card16("hot_x"), rq.Card16("hot_y"), rq.Pad(4)),
        *(rq.Card32("name"), rq.Pad(4), rq.List("words", rq.Card32Obj)),  # ARGB pixels, then the name's letters
    )


class X11Cursor:
    def __init__(self, display: Any) -> None:
        self._display = display
        extension = display.query_extension("XFIXES")
        self._opcode = extension.major_opcode if extension else None
        # The server refuses other requests until a version is agreed.
        if extension and self._ask(_QueryVersion, major=NAMES_VERSION, minor=0).major < NAMES_VERSION:
            self._opcode = None

    def shape(self) -> Cursor:
        if self._opcode is None:
            return Cursor.UNKNOWN
        try:
            reply = self._ask(_GetCursorImageAndName)
        except error.XError:  # no cursor has been set yet, or its program has ended
            return Cursor.UNKNOWN
        if reply.name:
            return cursor_named(str(self._display.get_atom_name(reply.name)))
        pixels = np.array(reply.words[: reply.width * reply.height], np.uint32).reshape(reply.height, reply.width)
        return cursor_pictured((pixels >> 24).astype(np.uint8), Point(reply.hot_x, reply.hot_y))

    def _ask(self, request: Any, **fields: int) -> Any:
        return request(display=self._display.display, opcode=self._opcode, **fields)
