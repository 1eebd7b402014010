package androidx.compose.ui.unit

data class Dp(val value: Float) : Comparable<Dp> {
    operator fun plus(other: Dp) = Dp(value + other.value)
    operator fun minus(other: Dp) = Dp(value - other.value)
    operator fun times(other: Float) = Dp(value * other)
    operator fun unaryMinus() = Dp(-value)
    override fun compareTo(other: Dp) = value.compareTo(other.value)
}

class TextUnit(private val value: Float?, private val isEm: Boolean = false) {
    fun at(fontSize: Float) = value?.times(if (isEm) fontSize else 1f)

    companion object { val Unspecified = TextUnit(null) }
}

val Int.dp get() = Dp(toFloat())
val Double.dp get() = Dp(toFloat())
val Int.sp get() = TextUnit(toFloat())
val Double.sp get() = TextUnit(toFloat())
val Float.sp get() = TextUnit(toFloat())
val Int.em get() = TextUnit(toFloat(), true)
val Double.em get() = TextUnit(toFloat(), true)

fun Dp.coerceIn(least: Dp, most: Dp) = Dp(value.coerceIn(least.value, most.value))

enum class LayoutDirection { Ltr, Rtl }

interface Density {
    fun Dp.roundToPx() = Math.round(value)
    fun Dp.toPx() = value
    fun Dp.toSp() = value.sp
    fun Float.toDp() = Dp(this)
    fun TextUnit.toDp() = Dp(at(1f)!!)
}

class Constraints(val limits: model.Limits) {
    val minWidth = limits.min[0].toInt(); val minHeight = limits.min[1].toInt(); val maxWidth = limits.max[0].toInt(); val maxHeight = limits.max[1].toInt()
    val hasBoundedWidth = limits.max[0] != model.INF

    fun copy(minWidth: Int, maxWidth: Int? = null, minHeight: Int) =
        Constraints(limits.with(0, minWidth.toFloat(), maxWidth?.toFloat() ?: limits.max[0]).with(1, minHeight.toFloat(), limits.max[1]))
}

fun Constraints.offset(horizontal: Int = 0, vertical: Int = 0) =
    Constraints(limits.less(listOf(-horizontal.toFloat(), -vertical.toFloat())))
