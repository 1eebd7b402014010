package androidx.compose.ui.layout

import androidx.compose.ui.Modifier
import androidx.compose.ui.unit.*
import model.*

enum class ContentScale { Crop, Fit, FillBounds, FillWidth, FillHeight, Inside, None }

class Placeable(val placed: Placed) {
    val width = Math.round(placed.size[0])
    val height = Math.round(placed.size[1])
}

val Measurable.layoutId get() = data
fun Modifier.layoutId(layoutId: Any) = then(Step(data = layoutId))

@androidx.compose.runtime.Composable
fun Layout(content: @androidx.compose.runtime.Composable () -> Unit, modifier: Modifier = Modifier, measurePolicy: MeasureScope.(List<Measurable>, Constraints) -> Placed) {
    val children = nodesOf { content() }.map { node -> Measurable(node.data) { node.measure(it) } }
    emit(modifier.steps) { MeasureScope().measurePolicy(children, Constraints(it)) }
}

class Measurable(val data: Any?, private val inner: Measure) {
    fun maxIntrinsicWidth(height: Int) = intrinsically { Placeable(inner(Limits(listOf(0f, 0f), listOf(INF, INF)))).width }
    fun measure(constraints: Constraints) = Placeable(inner(constraints.limits))
}

class PlacementScope {
    val children = mutableListOf<Pair<List<Float>, Placed>>()
    fun Placeable.placeRelative(x: Int, y: Int) { children.add(listOf(x.toFloat(), y.toFloat()) to placed) }
}

class MeasureScope : Density {
    fun layout(width: Int, height: Int, placementBlock: PlacementScope.() -> Unit) =
        Placed(listOf(width.toFloat(), height.toFloat()), PlacementScope().apply(placementBlock).children)
}

fun Modifier.layout(measure: MeasureScope.(Measurable, Constraints) -> Placed) =
    then(Step { limits, inner -> MeasureScope().measure(Measurable(null, inner), Constraints(limits)) })
