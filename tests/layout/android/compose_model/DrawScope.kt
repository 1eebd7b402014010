package androidx.compose.ui.graphics.drawscope

import androidx.compose.ui.geometry.*
import androidx.compose.ui.graphics.*
import androidx.compose.ui.unit.*

interface DrawScope : Density {
    val size: Size
    val layoutDirection: LayoutDirection
    fun drawRect(color: Color, topLeft: Offset, size: Size)
    fun drawLine(color: Color, start: Offset, end: Offset, strokeWidth: Float)
}

interface ContentDrawScope : DrawScope { fun drawContent() }

fun DrawScope.drawIntoCanvas(block: (Canvas) -> Unit) {}
fun DrawScope.clipRect(block: DrawScope.() -> Unit) {}
fun DrawScope.translate(left: Float, top: Float, block: DrawScope.() -> Unit) {}
