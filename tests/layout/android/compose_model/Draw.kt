package androidx.compose.ui.draw

import androidx.compose.ui.Modifier
import androidx.compose.ui.geometry.*
import androidx.compose.ui.graphics.*
import androidx.compose.ui.graphics.painter.Painter
import androidx.compose.ui.layout.ContentScale
import androidx.compose.ui.unit.*

abstract class DrawScope(val size: Size) : Density { fun drawRect(color: Color, topLeft: Offset, size: Size) {} }

fun Modifier.alpha(alpha: Float) = this
fun Modifier.clip(shape: Shape) = this
fun Modifier.clipToBounds() = this
fun Modifier.drawBehind(onDraw: DrawScope.() -> Unit) = this
fun Modifier.paint(painter: Painter, sizeToIntrinsics: Boolean = true, contentScale: ContentScale? = null) = this
fun Modifier.shadow(elevation: Dp, shape: Shape = Shape(), clip: Boolean = true) = this
