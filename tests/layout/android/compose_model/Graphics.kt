package androidx.compose.ui.graphics

class Shape
val RectangleShape = Shape()

class Canvas
val Canvas.nativeCanvas get() = android.graphics.Canvas()

class ColorFilter { companion object { fun tint(color: Color) = ColorFilter() } }
class SolidColor(value: Color) : Brush()

class Color(argb: Long) {
    constructor(argb: Int) : this(argb.toLong())

    companion object {
        val White = Color(0); val Black = Color(0); val Gray = Color(0); val LightGray = Color(0)
        val Transparent = Color(0); val Unspecified = Color(0)
    }
}

open class Brush {
    companion object {
        fun horizontalGradient(vararg colorStops: Pair<Float, Color>) = Brush()
        fun verticalGradient(vararg colorStops: Pair<Float, Color>) = Brush()
        fun radialGradient(vararg colorStops: Pair<Float, Color>) = Brush()
    }
}
