package androidx.compose.ui.geometry

class Offset(x: Float, y: Float) { companion object { val Zero = Offset(0f, 0f) } }
class Size(val width: Float, val height: Float) {
    fun isEmpty() = width <= 0 || height <= 0

    companion object { val Unspecified = Size(Float.NaN, Float.NaN) }
}
