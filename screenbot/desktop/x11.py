"""The windows of an X server, with or without a window manager."""

import io
import os
import time
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Any

from Xlib import X, display, error
from Xlib.protocol import event

from screenbot.desktop.base import Cursor, Window
from screenbot.desktop.browsers import is_browser
from screenbot.desktop.x11_cursor import X11Cursor
from screenbot.geometry import Rect

FRAME_DEPTH = 3  # window managers nest a client at most this deep in their frame
FROM_PAGER = 2  # an activation request that focus-stealing prevention lets through
PROPERTY_WORDS = 1024  # asked for at once; python3-xlib 0.15 can fail to join a text that comes in two parts
ASK_EVERY = 0.02  # seconds; a window manager takes some 0.1 to start


class X11Windows:
    def __init__(self, name: str | None = None) -> None:
        if not Path(os.environ.get("XAUTHORITY", "~/.Xauthority")).expanduser().exists():
            os.environ["XAUTHORITY"] = os.devnull  # python3-xlib insists on a file, even where no cookie is needed
        with redirect_stdout(io.StringIO()):  # Xlib prints its warnings there
            self._display = display.Display(name)
        self._display.set_error_handler(lambda *_: None)  # windows vanish between any two requests
        self._root = self._display.screen().root
        self._owner_bits = ~self._display.display.info.resource_id_mask
        self._atom = self._display.get_atom
        self._root.change_attributes(event_mask=X.SubstructureNotifyMask)
        self._telling = {self._atom(name) for name in ("_NET_WM_NAME", "WM_NAME", "WM_STATE", "WM_TRANSIENT_FOR")}
        self._listed: list[Window] | None = None
        self._cursor = X11Cursor(self._display)

    def close(self) -> None:
        self._display.close()

    def swaps_buttons(self) -> bool:
        return bool(self._display.get_pointer_mapping()[0] != 1)

    def cursor(self) -> Cursor:
        return self._cursor.shape()

    def windows(self) -> list[Window]:
        """Listing takes a dozen requests a window, so it is done only when the server has told of a change."""
        self._display.sync()
        news = [self._display.next_event() for _ in range(self._display.pending_events())]
        if self._listed is None or any(item.type != X.PropertyNotify or item.atom in self._telling for item in news):
            self._listed = self._list()
        return self._listed

    def _list(self) -> list[Window]:
        found = []
        for top in self._root.query_tree().children:
            with suppress(error.XError):
                state = top.get_attributes()
                if state.map_state == X.IsViewable and state.win_class == X.InputOutput:
                    found.append(self._describe(top, bool(state.override_redirect)))
        return [window for window in found if window.frame.area > 1]

    def exists(self, window: Window) -> bool:
        with suppress(error.XError):
            return bool(self._display.create_resource_object("window", window.id).get_attributes())
        return False

    def claim(self) -> bool:
        """Become this display's one bot. The server forgets the claim when the process ends, however it ends."""
        selection = self._atom("_SCREENBOT")
        self._display.grab_server()
        is_unclaimed = self._display.get_selection_owner(selection) == X.NONE
        if is_unclaimed:
            self._root.create_window(0, 0, 1, 1, 0, X.CopyFromParent).set_selection_owner(selection, X.CurrentTime)
        self._display.ungrab_server()
        self._display.sync()
        return bool(is_unclaimed)

    def wait_for_manager(self, seconds: float) -> bool:
        """Until it answers a request. Openbox announces itself earlier, and leaves a window that opens then unshown."""
        probe, deadline = self._root.create_window(0, 0, 1, 1, 0, X.CopyFromParent), time.monotonic() + seconds
        while not (answered := self._property(probe, "_NET_FRAME_EXTENTS") is not None) and time.monotonic() < deadline:
            self._tell_manager(probe, "_NET_REQUEST_FRAME_EXTENTS")
            time.sleep(ASK_EVERY)
        probe.destroy()
        return answered

    def activate(self, window: Window) -> None:
        target = self._display.create_resource_object("window", window.id)
        if self._property(self._root, "_NET_SUPPORTING_WM_CHECK") is None:
            target.configure(stack_mode=X.Above)
            target.set_input_focus(X.RevertToPointerRoot, X.CurrentTime)
        else:
            self._tell_manager(target, "_NET_ACTIVE_WINDOW", FROM_PAGER, X.CurrentTime)
        self._display.sync()

    def focused(self) -> int | None:
        focus = self._display.get_input_focus().focus
        return None if isinstance(focus, int) else int(focus.id & self._owner_bits)

    def _tell_manager(self, window: Any, kind: str, *words: int) -> None:
        request = event.ClientMessage(window=window, client_type=self._atom(kind), data=(32, [*words, *[0] * 5][:5]))
        self._root.send_event(request, X.SubstructureRedirectMask | X.SubstructureNotifyMask)
        self._display.flush()

    def _describe(self, top: Any, unmanaged: bool) -> Window:
        client = self._client_in(top, FRAME_DEPTH) or top
        client.change_attributes(event_mask=X.StructureNotifyMask | X.PropertyChangeMask)
        program = self._text(client, "WM_CLASS").rstrip("\0").rpartition("\0")[2]  # before it is an app mode's page
        return Window(
            id=client.id,
            title=self._text(client, "_NET_WM_NAME") or self._text(client, "WM_NAME"),
            area=self._area(client),
            frame=self._area(top),
            owner=client.id & self._owner_bits,
            is_popup=(unmanaged and client is top) or self._property(client, "WM_TRANSIENT_FOR") is not None,
            is_browser=is_browser(program),
        )

    def _client_in(self, window: Any, depth: int) -> Any:
        """The program's own window inside a window manager's frame."""
        if self._property(window, "WM_STATE") is not None:
            return window
        children = window.query_tree().children if depth else []
        # The frame's decorations belong to the window manager, so look at other owners first.
        children.sort(key=lambda child: not (child.id ^ window.id) & self._owner_bits)
        return next(filter(None, (self._client_in(child, depth - 1) for child in children)), None)

    def _area(self, window: Any) -> Rect:
        size, corner = window.get_geometry(), self._root.translate_coords(window, 0, 0)
        return Rect(corner.x, corner.y, size.width, size.height)

    def _text(self, window: Any, name: str) -> str:
        text = self._property(window, name) or b""
        return text if isinstance(text, str) else bytes(text).decode(errors="replace")

    def _property(self, window: Any, name: str) -> Any:
        reply = window.get_full_property(self._atom(name), X.AnyPropertyType, PROPERTY_WORDS)
        return None if reply is None else reply.value
