package androidx.compose.ui.graphics

class Shape

class Color(argb: Long) {
    constructor(argb: Int) : this(argb.toLong())

    companion object { val White = Color(0xFFFFFFFF); val Black = Color(0xFF000000) }
}

class Brush {
    companion object {
        fun horizontalGradient(vararg colorStops: Pair<Float, Color>) = Brush()
        fun verticalGradient(vararg colorStops: Pair<Float, Color>) = Brush()
        fun radialGradient(vararg colorStops: Pair<Float, Color>) = Brush()
    }
}
