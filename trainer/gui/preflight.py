"""Why no window can open, found out before Qt is loaded.

On Linux, Qt aborts the process when it lacks a display or a library, and often blames the wrong
library. The launcher runs this module before anything is installed: standard library only.
"""

import ctypes
import os
import shlex
import shutil
import sys
from collections.abc import Sequence
from typing import NamedTuple


class Library(NamedTuple):
    """A system library, and the package that holds it on Debian and on Arch."""

    soname: str
    debian: str
    arch: str


_ALWAYS = (
    Library("libEGL.so.1", "libegl1", "libglvnd"),
    Library("libGL.so.1", "libgl1", "libglvnd"),
    Library("libX11.so.6", "libx11-6", "libx11"),
    Library("libbrotlicommon.so.1", "libbrotli1", "brotli"),
    Library("libbrotlidec.so.1", "libbrotli1", "brotli"),
    Library("libdbus-1.so.3", "libdbus-1-3", "dbus"),
    Library("libfontconfig.so.1", "libfontconfig1", "fontconfig"),
    Library("libfreetype.so.6", "libfreetype6", "freetype2"),
    Library("libglib-2.0.so.0", "libglib2.0-0", "glib2"),
    Library("libgssapi_krb5.so.2", "libgssapi-krb5-2", "krb5"),
    Library("libgthread-2.0.so.0", "libglib2.0-0", "glib2"),
    Library("libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon"),
    Library("libzstd.so.1", "libzstd1", "zstd"),
)
_X11 = (
    Library("libX11-xcb.so.1", "libx11-xcb1", "libx11"),
    Library("libxcb.so.1", "libxcb1", "libxcb"),
    Library("libxcb-cursor.so.0", "libxcb-cursor0", "xcb-util-cursor"),
    Library("libxcb-icccm.so.4", "libxcb-icccm4", "xcb-util-wm"),
    Library("libxcb-image.so.0", "libxcb-image0", "xcb-util-image"),
    Library("libxcb-keysyms.so.1", "libxcb-keysyms1", "xcb-util-keysyms"),
    Library("libxcb-randr.so.0", "libxcb-randr0", "libxcb"),
    Library("libxcb-render.so.0", "libxcb-render0", "libxcb"),
    Library("libxcb-render-util.so.0", "libxcb-render-util0", "xcb-util-renderutil"),
    Library("libxcb-shape.so.0", "libxcb-shape0", "libxcb"),
    Library("libxcb-shm.so.0", "libxcb-shm0", "libxcb"),
    Library("libxcb-sync.so.1", "libxcb-sync1", "libxcb"),
    Library("libxcb-util.so.1", "libxcb-util1", "xcb-util"),
    Library("libxcb-xfixes.so.0", "libxcb-xfixes0", "libxcb"),
    Library("libxcb-xkb.so.1", "libxcb-xkb1", "libxcb"),
    Library("libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11"),
)
_WAYLAND = (
    Library("libwayland-client.so.0", "libwayland-client0", "wayland"),
    Library("libwayland-cursor.so.0", "libwayland-cursor0", "wayland"),
)

# By the name of Qt's platform plugin. The last three draw without a display server.
_NEEDS = {
    "xcb": _ALWAYS + _X11,
    "wayland": _ALWAYS + _WAYLAND,
    "wayland-egl": _ALWAYS + _WAYLAND,
    "offscreen": _ALWAYS,
    "minimal": _ALWAYS,
    "vnc": _ALWAYS,
}
_WITHOUT_A_WINDOW = "The commands that `vptrainer --help` lists need no display."


def problem(platform: str | None = None) -> str | None:
    """Why Qt cannot start here, and what to do about it; None if it can.

    `platform` is a Qt platform such as "offscreen"; by default, those that Qt would try.
    """
    if sys.platform != "linux":
        return None
    reasons = []
    for name in [platform] if platform else platforms():
        missing = missing_libraries(name)
        reason = describe_missing(missing) if missing else _unreachable(name)
        if reason is None:
            return None
        reasons.append(reason)
    return reasons[0] if reasons else describe_no_platform()


def platforms() -> list[str]:
    """The Qt platforms that could give a window in this Linux session, in Qt's order."""
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        names = [entry.partition(":")[0].lower() for entry in chosen.split(";")]
    elif os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland":
        names = ["wayland", "xcb"]
    else:
        names = ["xcb"]
    has_x11 = bool(os.environ.get("DISPLAY"))
    return [name for name in names if name in _NEEDS and (has_x11 or name != "xcb")]


def describe_no_platform() -> str:
    """Why `platforms()` is empty."""
    chosen = os.environ.get("QT_QPA_PLATFORM", "")
    if chosen and "xcb" not in chosen.lower():
        return f"QT_QPA_PLATFORM is {chosen!r}, which cannot show the window. Unset it."
    return (
        "There is no display to open the window on: DISPLAY is not set.\n"
        f"Start it from a desktop, or over `ssh -X`. {_WITHOUT_A_WINDOW}"
    )


def needed_libraries(platform: str) -> tuple[Library, ...]:
    """What Qt loads from a Linux system for this platform, beyond the C and C++ runtimes."""
    return _NEEDS[platform]


def missing_libraries(platform: str) -> list[Library]:
    """Those of the platform's libraries that do not load."""
    needed = needed_libraries(platform)
    missing = set()
    for library in needed:
        try:
            ctypes.CDLL(library.soname)
        except OSError as error:
            # The loader names the file at fault, which may be one that this library depends on.
            blamed = [other for other in needed if f"{other.soname}:" in str(error)]
            missing.update(blamed or [library])
    return sorted(missing)


def install_command(libraries: Sequence[Library]) -> list[str] | None:
    """The command, for root, that installs these libraries; None on an unknown distribution."""
    if shutil.which("apt-get"):
        return ["apt-get", "install", *sorted({library.debian for library in libraries})]
    if shutil.which("pacman"):
        return ["pacman", "-S", *sorted({library.arch for library in libraries})]
    for manager in ("dnf", "zypper"):
        if shutil.which(manager):
            return [manager, "install", *(f"{library.soname}()(64bit)" for library in libraries)]
    return None


def describe_missing(libraries: Sequence[Library]) -> str:
    """Name the libraries, and the command that installs them."""
    names = ", ".join(library.soname for library in libraries)
    command = install_command(libraries)
    if command is None:
        advice = "Install them with your system's package manager."
    else:
        advice = f"Install them with: sudo {shlex.join(command)}"
    return f"Qt needs system libraries that are missing: {names}.\n{advice}"


def _unreachable(platform: str) -> str | None:
    if platform == "xcb" and not _x11_answers():
        display = f"DISPLAY={os.environ.get('DISPLAY', '')}"
    elif platform.startswith("wayland") and not _wayland_answers():
        display = f"WAYLAND_DISPLAY={os.environ.get('WAYLAND_DISPLAY', '')}"
    else:
        return None
    return f"The display ({display}) is not running, or refuses this user.\n{_WITHOUT_A_WINDOW}"


def _x11_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open on purpose: an X server resets when its last client leaves, and would drop Qt.
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    return not xcb.xcb_connection_has_error(connection)


def _wayland_answers() -> bool:
    if os.environ.get("WAYLAND_SOCKET"):  # An inherited connection, which only one client can use.
        return True
    wayland = ctypes.CDLL("libwayland-client.so.0")
    wayland.wl_display_connect.restype = ctypes.c_void_p
    connection = wayland.wl_display_connect(None)
    if connection:
        wayland.wl_display_disconnect(ctypes.c_void_p(connection))
    return bool(connection)
