"""resources/icon.svg in the formats that each desktop wants."""

import struct

from environment import ROOT
from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

_ICO_SIZES = (16, 24, 32, 48, 64, 128, 256)
_ICNS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def png(size: int) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ROOT / "resources" / "icon.svg")).render(painter)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def ico() -> bytes:
    """For Windows: a directory, then a PNG for each size. Qt's own writer takes only one size."""
    images = [png(size) for size in _ICO_SIZES]
    directory = struct.pack("<HHH", 0, 1, len(images))
    entry = struct.Struct("<BBBBHHII")
    offset = len(directory) + entry.size * len(images)
    for size, image in zip(_ICO_SIZES, images, strict=True):
        directory += entry.pack(size % 256, size % 256, 0, 0, 1, 32, len(image), offset)
        offset += len(image)
    return directory + b"".join(images)


def icns() -> bytes:
    """For macOS: a tagged PNG for each size."""
    return _tagged(b"icns", b"".join(_tagged(tag, png(size)) for tag, size in _ICNS_SIZES.items()))


def _tagged(tag: bytes, content: bytes) -> bytes:
    return struct.pack(">4sI", tag, 8 + len(content)) + content
