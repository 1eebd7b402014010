package androidx.compose.ui

import model.Step

open class Modifier(val steps: List<Step>) {
    infix fun then(step: Step) = Modifier(steps + step)

    infix fun then(other: Modifier) = Modifier(steps + other.steps)

    companion object : Modifier(listOf())
}

class BiasAlignment(horizontal: Float, vertical: Float) : Alignment(listOf((1 + horizontal) / 2, (1 + vertical) / 2)) {
    class Horizontal(bias: Float) : Alignment.Horizontal((1 + bias) / 2)
    class Vertical(bias: Float) : Alignment.Vertical((1 + bias) / 2)
}

open class Alignment(val pulls: List<Float>) {
    open class Horizontal(val pull: Float)
    open class Vertical(val pull: Float) { fun align(size: Int, space: Int) = Math.round((space - size) * pull) }

    companion object {
        val Start = Horizontal(0f); val CenterHorizontally = Horizontal(.5f); val End = Horizontal(1f)
        val Top = Vertical(0f); val CenterVertically = Vertical(.5f); val Bottom = Vertical(1f)
        private fun at(x: Float, y: Float) = Alignment(listOf(x, y))
        val TopStart = at(0f, 0f); val TopCenter = at(.5f, 0f); val TopEnd = at(1f, 0f)
        val CenterStart = at(0f, .5f); val Center = at(.5f, .5f); val CenterEnd = at(1f, .5f)
        val BottomStart = at(0f, 1f); val BottomCenter = at(.5f, 1f); val BottomEnd = at(1f, 1f)
    }
}
