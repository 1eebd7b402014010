package androidx.compose.foundation.layout

import androidx.compose.runtime.Composable
import androidx.compose.ui.Alignment
import androidx.compose.ui.Modifier
import androidx.compose.ui.unit.*
import model.*

@DslMarker annotation class LayoutScopeMarker
@RequiresOptIn annotation class ExperimentalLayoutApi

enum class IntrinsicSize { Min, Max }
class PaddingValues(val sides: List<Dp>)
fun PaddingValues(all: Dp) = PaddingValues(all, all)
fun PaddingValues(horizontal: Dp = 0.dp, vertical: Dp = 0.dp) = PaddingValues(horizontal, vertical, horizontal, vertical)
fun PaddingValues(start: Dp = 0.dp, top: Dp = 0.dp, end: Dp = 0.dp, bottom: Dp = 0.dp) = PaddingValues(listOf(start, top, end, bottom))

object Arrangement {
    interface Horizontal { val spacing: Spacing }
    interface Vertical { val spacing: Spacing }
    class HorizontalOrVertical(override val spacing: Spacing) : Horizontal, Vertical

    val Start: Horizontal = HorizontalOrVertical(Spacing())
    val End: Horizontal = HorizontalOrVertical(Spacing(pull = 1f))
    val Top: Vertical = HorizontalOrVertical(Spacing())
    val Bottom: Vertical = HorizontalOrVertical(Spacing(pull = 1f))
    val Center = HorizontalOrVertical(Spacing(pull = .5f))
    val SpaceBetween = HorizontalOrVertical(Spacing(spread = "between"))
    val SpaceEvenly = HorizontalOrVertical(Spacing(spread = "evenly"))
    fun spacedBy(space: Dp) = HorizontalOrVertical(Spacing(space.value))
    fun spacedBy(space: Dp, alignment: Alignment.Horizontal): Horizontal = HorizontalOrVertical(Spacing(space.value, alignment.pull))
    fun spacedBy(space: Dp, alignment: Alignment.Vertical): Vertical = HorizontalOrVertical(Spacing(space.value, alignment.pull))
}

@LayoutScopeMarker open class RowScope {
    fun Modifier.weight(weight: Float, fill: Boolean = true) = then(Step(weight.also { require(it > 0) }, fills = fill))
    fun Modifier.align(alignment: Alignment.Vertical) = then(Step(pull = listOf(null, alignment.pull)))
    fun Modifier.alignByBaseline() = then(Step(onBaseline = true))
}

@LayoutScopeMarker class ColumnScope {
    fun Modifier.weight(weight: Float, fill: Boolean = true) = then(Step(weight.also { require(it > 0) }, fills = fill))
    fun Modifier.align(alignment: Alignment.Horizontal) = then(Step(pull = listOf(alignment.pull, null)))
}

@LayoutScopeMarker open class BoxScope {
    fun Modifier.align(alignment: Alignment) = then(Step(pull = alignment.pulls))
    fun Modifier.matchParentSize() = then(Step(matchesParent = true))
}

class BoxWithConstraintsScope(val maxWidth: Dp, val maxHeight: Dp) : BoxScope()

@Composable fun Row(
    modifier: Modifier = Modifier,
    horizontalArrangement: Arrangement.Horizontal = Arrangement.Start,
    verticalAlignment: Alignment.Vertical = Alignment.Top,
    content: @Composable RowScope.() -> Unit,
) = nodesOf { RowScope().content() }.let { nodes ->
    emit(modifier.steps) { line(nodes, it, 0, horizontalArrangement.spacing, verticalAlignment.pull) }
}

@Composable fun Column(
    modifier: Modifier = Modifier,
    verticalArrangement: Arrangement.Vertical = Arrangement.Top,
    horizontalAlignment: Alignment.Horizontal = Alignment.Start,
    content: @Composable ColumnScope.() -> Unit,
) = nodesOf { ColumnScope().content() }.let { nodes ->
    emit(modifier.steps) { line(nodes, it, 1, verticalArrangement.spacing, horizontalAlignment.pull) }
}

@ExperimentalLayoutApi @Composable fun FlowRow(
    modifier: Modifier = Modifier,
    horizontalArrangement: Arrangement.Horizontal = Arrangement.Start,
    verticalArrangement: Arrangement.Vertical = Arrangement.Top,
    maxItemsInEachRow: Int = Int.MAX_VALUE,
    content: @Composable RowScope.() -> Unit,
) = nodesOf { RowScope().content() }.let { nodes ->
    emit(modifier.steps) { flow(nodes, it, horizontalArrangement.spacing, verticalArrangement.spacing.gap, maxItemsInEachRow) }
}

@Composable fun Box(
    modifier: Modifier = Modifier,
    contentAlignment: Alignment = Alignment.TopStart,
    propagateMinConstraints: Boolean = false,
    content: @Composable BoxScope.() -> Unit,
) = nodesOf { BoxScope().content() }.let { nodes -> emit(modifier.steps) { box(nodes, it, propagateMinConstraints, contentAlignment.pulls) } }

@Composable fun Box(modifier: Modifier) = emit(modifier.steps)
@Composable fun Spacer(modifier: Modifier) = emit(modifier.steps)

@Composable fun BoxWithConstraints(modifier: Modifier = Modifier, content: @Composable BoxWithConstraintsScope.() -> Unit) =
    emit(modifier.steps) { box(nodesOf { BoxWithConstraintsScope(Dp(it.max[0]), Dp(it.max[1])).content() }, it, false) }

private fun Modifier.limited(change: (Limits) -> Limits) = then(Step { limits, inner -> inner(change(limits)) })
private fun Modifier.within(axis: Int, min: Dp?, max: Dp?) = limited {
    it.with(axis, it.fit(axis, min?.value ?: 0f), it.fit(axis, max?.value ?: INF))
}
private fun Modifier.filling(axis: Int, share: Float) = limited {
    if (it.max[axis] == INF) it else it.exactly(axis, it.fit(axis, it.max[axis] * share))
}
private fun Modifier.intrinsic(axis: Int) = then(Step { limits, inner ->
    val wanted = intrinsically { inner(limits.with(axis, 0f, INF)).size[axis] }
    inner(limits.exactly(axis, limits.fit(axis, wanted)))
})

fun Modifier.width(width: Dp) = within(0, width, width)
fun Modifier.height(height: Dp) = within(1, height, height)
fun Modifier.size(size: Dp) = size(size, size)
fun Modifier.size(width: Dp, height: Dp) = width(width).height(height)
fun Modifier.width(intrinsicSize: IntrinsicSize) = intrinsic(0)
fun Modifier.height(intrinsicSize: IntrinsicSize) = intrinsic(1)
fun Modifier.widthIn(min: Dp? = null, max: Dp? = null) = within(0, min, max)
fun Modifier.heightIn(min: Dp? = null, max: Dp? = null) = within(1, min, max)
fun Modifier.sizeIn(minWidth: Dp? = null, minHeight: Dp? = null) = widthIn(minWidth).heightIn(minHeight)
fun Modifier.defaultMinSize(minWidth: Dp, minHeight: Dp) = limited { limits ->
    Limits(both { if (limits.min[it] > 0) limits.min[it] else limits.fit(it, listOf(minWidth, minHeight)[it].value) }, limits.max)
}
fun Modifier.fillMaxWidth(fraction: Float = 1f) = filling(0, fraction)
fun Modifier.fillMaxHeight(fraction: Float = 1f) = filling(1, fraction)
fun Modifier.fillMaxSize() = fillMaxWidth().fillMaxHeight()
fun Modifier.aspectRatio(ratio: Float) = limited {
    if (it.max[0] == INF) it else it.exactly(0, it.max[0]).exactly(1, it.fit(1, it.max[0] / ratio))
}

private fun Modifier.wrapping(axis: Int, pull: Float, unbounded: Boolean) = then(Step { limits, inner ->
    val placed = inner(limits.with(axis, 0f, if (unbounded) INF else limits.max[axis]))
    val size = both { limits.fit(it, placed.size[it]) }
    Placed(size, listOf(both { if (it == axis) (size[it] - placed.size[it]) * pull else 0f } to placed))
})
fun Modifier.wrapContentWidth(align: Alignment.Horizontal, unbounded: Boolean = false) = wrapping(0, align.pull, unbounded)
fun Modifier.wrapContentHeight(align: Alignment.Vertical = Alignment.CenterVertically, unbounded: Boolean = false) =
    wrapping(1, align.pull, unbounded)

fun Modifier.wrapContentSize(unbounded: Boolean = false) = wrapping(0, .5f, unbounded).wrapping(1, .5f, unbounded)

fun Modifier.offset(x: Dp = 0.dp, y: Dp = 0.dp) = then(Step { limits, inner ->
    inner(limits).let { Placed(it.size, listOf(listOf(x.value, y.value) to it)) }
})

fun Modifier.imePadding() = this
fun Modifier.consumeWindowInsets(paddingValues: PaddingValues) = this
fun Modifier.padding(paddingValues: PaddingValues) = paddingValues.sides.let { (a, b, c, d) -> padding(a, b, c, d) }
fun Modifier.padding(all: Dp) = padding(all, all, all, all)
fun Modifier.padding(horizontal: Dp = 0.dp, vertical: Dp = 0.dp) = padding(horizontal, vertical, horizontal, vertical)
fun Modifier.padding(start: Dp = 0.dp, top: Dp = 0.dp, end: Dp = 0.dp, bottom: Dp = 0.dp): Modifier {
    require(listOf(start, top, end, bottom).all { it.value >= 0 }) { "Padding must be non-negative" }
    val taken = listOf((start + end).value, (top + bottom).value)
    return then(Step { limits, inner ->
        val placed = inner(limits.less(taken))
        Placed(both { limits.fit(it, placed.size[it] + taken[it]) }, listOf(listOf(start.value, top.value) to placed))
    })
}
