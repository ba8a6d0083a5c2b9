"""`drop.py WINDOW FILE` drops a file on a window of $DISPLAY, as a file manager does (XDND)."""

import ctypes
import struct
import sys
from ctypes import c_char_p, c_int, c_long, c_void_p
from pathlib import Path

SELECTION_REQUEST, SELECTION_NOTIFY, CLIENT_MESSAGE = 30, 31, 33
XDND_VERSION = 5
EVENT_BYTES = 192
HEADER = "iLiP"  # Of every event: its type, serial, whether it was sent, and display.

x11 = ctypes.CDLL("libX11.so.6")
x11.XOpenDisplay.restype = c_void_p
x11.XDefaultRootWindow.restype = x11.XCreateSimpleWindow.restype = x11.XInternAtom.restype = c_long
display = c_void_p(x11.XOpenDisplay(None))


def call(name, *arguments):
    return getattr(x11, name)(display, *(c_long(a) if isinstance(a, int) else a for a in arguments))


def atom(name):
    return call("XInternAtom", c_char_p(name.encode()), 0)


def send(window, kind, layout, *fields):
    event = struct.pack(HEADER + layout, kind, 0, 1, 0, *fields)
    call("XSendEvent", window, 0, 0, ctypes.create_string_buffer(event, EVENT_BYTES))


def receive(kind, layout):
    event = ctypes.create_string_buffer(EVENT_BYTES)
    while c_int.from_buffer(event).value != kind:
        call("XNextEvent", event)
    return struct.unpack_from(HEADER + layout, event)[len(HEADER) :]


def drop(target, path):
    source = call("XCreateSimpleWindow", call("XDefaultRootWindow"), 0, 0, 1, 1, 0, 0, 0)
    call("XSetSelectionOwner", atom("XdndSelection"), source, 0)
    for name, *data in (
        ("XdndEnter", XDND_VERSION << 24, atom("text/uri-list"), 0, 0),
        ("XdndPosition", 0, 0, 0, atom("XdndActionCopy")),
        ("XdndDrop", 0, 0, 0, 0),
    ):
        send(target, CLIENT_MESSAGE, "LLi5l", target, atom(name), 32, source, *data)
    _, asker, selection, kind, place, time = receive(SELECTION_REQUEST, "6L")
    uris = f"{path.as_uri()}\r\n".encode()
    call("XChangeProperty", asker, place, kind, 8, 0, c_char_p(uris), len(uris))
    send(asker, SELECTION_NOTIFY, "5L", asker, selection, kind, place, time)
    receive(CLIENT_MESSAGE, "")  # XdndStatus or XdndFinished
    call("XSync", 0)


drop(int(sys.argv[1]), Path(sys.argv[2]))
