"""Find what can be pressed in a picture of a window, by look alone: the meaning of words plays no part."""

from screenbot.vision.widgets.browser import page_area
from screenbot.vision.widgets.finder import find_widgets
from screenbot.vision.widgets.panels import panel_around
from screenbot.vision.widgets.widget import Kind, Widget

__all__ = ["Kind", "Widget", "find_widgets", "page_area", "panel_around"]
