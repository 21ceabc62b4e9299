"""A scenario's ruling for the terminal."""

from mqcli.terminal.drawing.document import draw

draw_report = draw
