"""A picture as an SVG, PDF or PNG file, in the light colours and without working marks."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QGuiApplication, QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from core.errors import InputError
from core.formats.files import write_atomically
from gui.drawing.painting import Marks, paint
from gui.drawing.picture import Picture
from gui.theme import LIGHT


def save_picture(picture: Picture, path: Path) -> None:
    """The suffix chooses the format."""
    area = QRectF(QPointF(), picture.size + QSizeF(0, 4))
    dpi = round(QGuiApplication.primaryScreen().logicalDotsPerInch())
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)

    def paint_on(device: QPaintDevice) -> None:
        with QPainter(device) as painter:
            painter.fillRect(area, LIGHT["paper"])
            paint(painter, picture, Marks(), LIGHT, area)

    match path.suffix.lower():
        case ".svg":
            svg = QSvgGenerator()
            svg.setOutputDevice(buffer)
            svg.setResolution(dpi)
            svg.setSize(area.size().toSize())
            svg.setViewBox(area)
            paint_on(svg)
        case ".pdf":
            pdf = QPdfWriter(buffer)
            pdf.setResolution(dpi)
            exact = QPageSize.SizeMatchPolicy.ExactMatch
            pdf.setPageSize(QPageSize(area.size() * (72 / dpi), QPageSize.Unit.Point, "", exact))
            pdf.setPageMargins(QMarginsF())
            paint_on(pdf)
        case ".png":
            image = QImage((area.size() * 2).toSize(), QImage.Format.Format_RGB32)
            image.setDevicePixelRatio(2)
            image.fill(LIGHT["paper"])
            paint_on(image)
            image.save(buffer, "PNG")  # type: ignore[call-overload]
        case _:
            raise InputError("a picture's name must end in .svg, .pdf or .png", path)
    write_atomically(path, bytes(buffer.data().data()))
