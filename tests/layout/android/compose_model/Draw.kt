package androidx.compose.ui.draw

import androidx.compose.ui.Modifier
import androidx.compose.ui.graphics.*
import androidx.compose.ui.graphics.drawscope.*
import androidx.compose.ui.unit.*

fun Modifier.alpha(alpha: Float) = this
fun Modifier.rotate(degrees: Float) = this
fun Modifier.scale(scaleX: Float, scaleY: Float) = this
fun Modifier.clip(shape: Shape) = this
fun Modifier.clipToBounds() = this
fun Modifier.drawBehind(onDraw: DrawScope.() -> Unit) = this
fun Modifier.drawWithContent(onDraw: ContentDrawScope.() -> Unit) = this
fun Modifier.shadow(elevation: Dp, shape: Shape = RectangleShape, clip: Boolean = true) = this
