package androidx.compose.ui.layout

import androidx.compose.ui.Modifier
import androidx.compose.ui.unit.*
import model.*

enum class ContentScale { Crop, Fit, FillBounds }

class Placeable(val placed: Placed) {
    val width = Math.round(placed.size[0])
    val height = Math.round(placed.size[1])
}

class Measurable(private val inner: Measure) {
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
    then(Step { limits, inner -> MeasureScope().measure(Measurable(inner), Constraints(limits)) })
