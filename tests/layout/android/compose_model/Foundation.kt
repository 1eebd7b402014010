package androidx.compose.foundation

import androidx.compose.runtime.Composable
import androidx.compose.ui.*
import androidx.compose.ui.graphics.*
import androidx.compose.ui.graphics.painter.Painter
import androidx.compose.ui.layout.ContentScale
import androidx.compose.ui.semantics.Role
import androidx.compose.ui.unit.Dp
import model.*

class ScrollState

@Composable fun rememberScrollState() = ScrollState()

fun Modifier.scrolling(axis: Int) = then(Step { limits, inner ->
    check(askingIntrinsics || limits.max[axis] != INF) { "A scrollable was given infinite room" }
    val placed = inner(limits.with(axis, limits.min[axis], INF))
    Placed(both { limits.fit(it, placed.size[it]) }, listOf(listOf(0f, 0f) to placed))
})

fun Modifier.horizontalScroll(state: ScrollState) = scrolling(0)
fun Modifier.verticalScroll(state: ScrollState) = scrolling(1)
fun Modifier.background(color: Color, shape: Shape = Shape()) = this
fun Modifier.background(brush: Brush, shape: Shape = Shape()) = this
fun Modifier.border(width: Dp, color: Color, shape: Shape = Shape()) = this
fun Modifier.clickable(enabled: Boolean = true, role: Role? = null, onClick: () -> Unit) = this

class BorderStroke(width: Dp, color: Color)

/** A painter that has no size takes all the room, if that is bounded. */
@Composable fun Image(
    painter: Painter,
    contentDescription: String?,
    modifier: Modifier = Modifier,
    alignment: Alignment = Alignment.Center,
    contentScale: ContentScale = ContentScale.Fit,
    colorFilter: ColorFilter? = null,
) = emit(modifier.steps) { limits ->
    val own = listOf(painter.intrinsicSize.width, painter.intrinsicSize.height)
    if (own[0].isNaN()) return@emit Placed(if (INF in limits.max) limits.min else limits.max)
    val scales = both { limits.fit(it, own[it]) / own[it] }
    val scale = when (contentScale) {
        ContentScale.Crop -> scales.max()
        ContentScale.FillWidth -> scales[0]
        ContentScale.FillHeight -> scales[1]
        ContentScale.Fit -> scales.min()
        else -> 1f
    }
    Placed(both { limits.fit(it, own[it] * scale) })
}
