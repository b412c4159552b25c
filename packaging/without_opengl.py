"""A start-up hook of the built app. pyqtgraph imports Qt's OpenGL bindings, 10 MiB, but uses them only if asked to.

They are left out, and answered here by empty modules. Qt is not touched until pyqtgraph asks.
"""

import sys
from types import ModuleType


class _OpenGLWidgets(ModuleType):
    def __getattr__(self, name: str) -> type:
        if name != "QOpenGLWidget":
            raise AttributeError(name)
        from PySide6.QtWidgets import QWidget

        # Never made: pyqtgraph subclasses it, and checks that its viewport isn't one.
        widget = vars(self)[name] = type(name, (QWidget,), {})
        return widget


sys.modules["PySide6.QtOpenGL"] = ModuleType("PySide6.QtOpenGL")
sys.modules["PySide6.QtOpenGLWidgets"] = _OpenGLWidgets("PySide6.QtOpenGLWidgets")
