package androidx.compose.ui.graphics.painter

import androidx.compose.ui.geometry.Size
import androidx.compose.ui.graphics.Color
import androidx.compose.ui.graphics.drawscope.DrawScope

abstract class Painter {
    abstract val intrinsicSize: Size
    protected abstract fun DrawScope.onDraw()
    fun DrawScope.draw(size: Size) {}
}

class Picture(override val intrinsicSize: Size) : Painter() { override fun DrawScope.onDraw() {} }

class ColorPainter(color: Color) : Painter() {
    override val intrinsicSize = Size.Unspecified
    override fun DrawScope.onDraw() {}
}
