package android.graphics

class Canvas

class Drawable(val intrinsicWidth: Int, val intrinsicHeight: Int) {
    fun setBounds(left: Int, top: Int, right: Int, bottom: Int) {}
    fun draw(canvas: Canvas) {}
}
