"""A scenario's ruling for the terminal."""

from mqcli.terminal.drawing.story import draw

draw_report = draw
