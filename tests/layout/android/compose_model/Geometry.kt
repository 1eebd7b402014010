package androidx.compose.ui.geometry

class Offset(x: Float, y: Float) { companion object { val Zero = Offset(0f, 0f) } }
class Size(val width: Float, val height: Float)
